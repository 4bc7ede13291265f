// Stopped bots in units with names of their own. The system's `systemctl` is a stand-in, and the user's is real.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { json } from '../cli/helpers';
import { addAccountBot } from './light-bot';
import { lacksLinux, startLinux, type Linux } from './linux';

const UNIT = 'openclaw-sales.service';

describe.skipIf(lacksLinux())('a stopped bot', () => {
  let linux: Linux;
  beforeAll(async () => void (linux = await startLinux()));
  afterAll(() => linux?.close());

  it('is started through its system unit, which only root may read', async () => {
    const account = await linux.addAccount('sales');
    const bot = await addAccountBot(linux, account, { as: 'stopped', stateDir: 'sales-bot' });
    const [command, variables] = [bot.command.join(' '), `OPENCLAW_STATE_DIR=${bot.stateDir} KEY=s3cret`];
    const unit = `[Service]\nUser=${account.uid}\nEnvironment=${variables}\nExecStart=${command}\n`;
    linux.writeFile(`/etc/systemd/system/${UNIT}`, unit, 0o600);
    // As systemd 252 prints it.
    const shown = [
      'Type=simple',
      `ExecStart={ path=${bot.command[0]} ; argv[]=${command} ; ignore_errors=no ; start_time=[n/a] ; stop_time=[n/a] ; pid=0 ; code=(null) ; status=0/0 }`,
      `Environment=${variables}`,
      `User=${account.uid}`,
      `Id=${UNIT}`,
      'LoadState=loaded',
      'ActiveState=inactive',
    ];
    linux.addProgram(
      'systemctl',
      `case "$*" in
         --user*) exec /usr/bin/systemctl "$@" ;;
         *show*${UNIT}) echo '${shown.join('\n')}' ;;
         *is-active*${UNIT}) echo inactive; exit 3 ;;
         *restart*${UNIT}) ${bot.scripts.start} ;;
       esac`,
    );

    const asOwner = await linux.as({ user: 'sales' }).cli('restart', '--json');
    expect(asOwner.stdout).toContain(`sudo systemctl restart ${UNIT}`);
    expect(asOwner.stdout).not.toMatch(/gateway run|s3cret/);
    expect(bot.starts()).toBe(0);

    expect(await json(linux, 'install', '--restart')).toMatchObject({
      restart: { result: 'healthy', by: 'service' },
    });
    expect(bot.loads()).toEqual(['patched']);
  });

  it('is started through its user unit', async () => {
    const account = await linux.addAccount('support', { systemd: true });
    const bot = await addAccountBot(linux, account, { unit: 'helpdesk.service' });
    await bot.stop();
    expect(await json(linux.as({ user: 'support' }), 'install', '--restart')).toMatchObject({
      restart: { result: 'healthy', by: 'service' },
    });
    expect(bot.loads()).toEqual(['pristine', 'patched']);
    expect(account.systemd.property('helpdesk.service', 'ActiveState')).toBe('active');
    expect((await json(linux.as({ user: 'support' }), 'activity')).activity).toMatchObject([
      { action: 'restart', intent: 'start', outcome: 'done' },
      { action: 'install' },
    ]);
  });
});
