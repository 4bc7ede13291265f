// Root signs in, and the bots are other accounts'.
import { existsSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { json } from '../cli/helpers';
import { addAccountBot } from '../linux/light-bot';
import { lacksLinux } from '../linux/linux';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { adminIn, byKey } from './admin';
import { overSsh, scratchLinux } from './places';

describe.skipIf(lacksLinux())('signed in as root', () => {
  it('with no Node of its own, manages a user service as its account, jobs included', async () => {
    const linux = await scratchLinux({ hasNode: false });
    const account = await linux.addAccount('claw', { systemd: true });
    const bot = await addAccountBot(linux, account, { unit: 'assistant.service' });
    const root = overSsh(linux);
    const ownerOf = (path) => statSync(linux.pathOutside(path)).uid;

    expect(await json(root, 'status')).toMatchObject({
      bots: [{ stateDir: bot.stateDir, account: 'claw', place: { kind: 'account', name: 'claw' } }],
    });
    expect(await json(root, 'install', '--restart')).toMatchObject({
      exitCode: 0,
      restart: { result: 'healthy', by: 'service' },
    });
    expect(bot.loads()).toEqual(['pristine', 'patched']);

    expect(await json(root, 'watch', 'on')).toMatchObject({ on: true, scheduler: 'systemd' });
    expect(await linux.mustRun('find /root /home/claw -name "*.timer" -type f')).toMatch(
      /^\/home\/claw\/\S+\n$/,
    );
    expect(await linux.mustRun('find /home/claw -user root -not -path "*/.nvm/*"')).toBe('');
    expect(ownerOf(bot.bundle)).toBe(account.uid);

    expect(await json(root, 'remove')).toMatchObject({ exitCode: 0, changed: true });
    expect(bot.bytes().equals(bot.pristine)).toBe(true);
    await expect
      .poll(() => existsSync(linux.pathOutside('/home/claw/.feishu-patch-manager')), { timeout: 30_000 })
      .toBe(false);
    expect(await linux.mustRun('find /root /home/claw -name "*feishu-patch*"')).toBe('');
  });

  it('runs nothing of an account’s as root, and suggests no step that starts a second bot', async () => {
    const linux = await scratchLinux({ hasNode: false });
    const account = await linux.addAccount('claw');
    const bot = await addAccountBot(linux, account, { as: 'stopped' });
    await linux.addAccount('guest');
    await linux.mustRun('install -m 666 /dev/null /tmp/ran');
    await account.writeFile(
      '/home/claw/.openclaw/tools/node/bin/node',
      `#!/bin/sh\nid -un >>/tmp/ran\nexec ${account.node} "$@"\n`,
    );
    await linux.mustRun('chmod +x /home/claw/.openclaw/tools/node/bin/node');

    await linux.mustRun(
      'mkdir -p /home/linuxbrew/.linuxbrew && cp -a /home/claw/.openclaw/tools/node/bin /home/linuxbrew/.linuxbrew',
    );

    const start = "sudo -Hu claw bash -ilc 'openclaw gateway run'";
    for (const scope of [[], ['--state-dir', bot.stateDir], ['--in', 'claw']]) {
      const { findings } = await json(overSsh(linux), 'doctor', ...scope);
      expect(findings.find(({ code }) => code === 'not-running').command).toBe(start);
    }
    expect(new Set(linux.readFile('/tmp/ran').trim().split('\n'))).toEqual(new Set(['claw']));

    const { error } = await json(linux.as({ user: 'guest' }), 'install');
    expect(error).toMatchObject({ code: 'no-install', next: expect.stringContaining('another account') });
    expect(error.command).toBeUndefined();
  });

  it('lists the bots of more accounts than sshd allows sessions, and acts on the one that is named', async () => {
    const linux = await scratchLinux();
    const names = Array.from({ length: 11 }, (_, index) => `bot${index + 10}`);
    const bots = [];
    for (const name of names)
      bots.push(await addAccountBot(linux, await linux.addAccount(name, { node: false }), { as: 'stopped' }));

    const { manager, scan } = adminIn(scratchHome());
    await value(manager.addServer(byKey(linux)));
    expect((await scan()).bots.map(({ account }) => account)).toEqual(names);

    expect(await json(linux, 'install', '--in', 'nobody')).toMatchObject({
      error: { code: 'no-such-place', next: expect.stringContaining('bot10, bot11') },
    });
    expect(await json(linux, 'install', '--in', 'bot12')).toMatchObject({ exitCode: 0, changed: true });
    expect(await json(linux, 'install', bots[3].bundle)).toMatchObject({ install: { account: 'bot13' } });
    expect(names.filter((_, index) => !bots[index].bytes().equals(bots[index].pristine))).toEqual([
      'bot12',
      'bot13',
    ]);
  });

  it('gives a folder that is named to its account, wherever it lies', async () => {
    const linux = await scratchLinux();
    await addAccountBot(linux, await linux.addAccount('claw'), { as: 'stopped' });
    await linux.mustRun('mv /home/claw/.openclaw /srv/state && ln -s /srv/state /home/claw/.openclaw');
    for (const root of [linux, overSsh(linux)])
      expect(await json(root, 'status', '--state-dir', '/srv/state')).toMatchObject({
        bots: [{ place: { kind: 'account', name: 'claw' } }],
      });
  });

  it('starts a stopped system unit of any name, and lists its bot once', async () => {
    const linux = await scratchLinux();
    const bot = await addAccountBot(linux, await linux.addAccount('claw'), { as: 'stopped' });
    const unit = 'openclaw-sales.service';
    linux.writeFile(
      `/etc/systemd/system/${unit}`,
      `[Service]\nUser=claw\nExecStart=${bot.command.join(' ')}\n`,
    );
    linux.addProgram(
      'systemctl',
      `case "$*" in
        '--system is-active -- ${unit}') echo inactive ;;
        '--system restart -- ${unit}') ${bot.scripts.start} ;;
        *) exit 1 ;;
      esac`,
    );
    expect(await json(overSsh(linux), 'status')).toMatchObject({ bots: [{ account: 'claw' }] });
    expect(await json(overSsh(linux), 'restart')).toMatchObject({
      restart: { result: 'healthy', by: 'service' },
    });
    expect(bot.starts()).toBe(1);
  });

  it('says which account has a bot that cannot be reached, and is not done with that server', async () => {
    const linux = await scratchLinux();
    await addAccountBot(linux, await linux.addAccount('claw'), { as: 'stopped' });
    linux.writeFile('/home/claw/.feishu-patch-manager', 'in the way');
    const { manager, scan } = adminIn(scratchHome());
    await value(manager.addServer(byKey(linux)));
    const problem = { code: 'cannot-start-there', what: { en: expect.stringContaining('claw · root@') } };
    expect((await scan()).machines).toMatchObject([{ state: 'online' }, { name: 'claw', problem }]);
    expect(await value(manager.remove({}))).toMatchObject({ complete: false, bots: [{ problem }] });
    expect((await scan()).machines).toHaveLength(2);
  });

  it('gets past a profile that prints a lot, and names one that never ends', async () => {
    const linux = await scratchLinux();
    await addAccountBot(linux, await linux.addAccount('claw'), { as: 'stopped' });
    linux.writeFile('/root/.bashrc', `seq 1500; seq 1500 >&2; printf '{"unended":'`);
    expect(await json(overSsh(linux), 'install')).toMatchObject({ exitCode: 0, changed: true });
    linux.writeFile('/root/.bashrc', 'yes');
    expect(await json(overSsh(linux), 'status')).toMatchObject({ error: { code: 'endless-banner' } });
  });
});
