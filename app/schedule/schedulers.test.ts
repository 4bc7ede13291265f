// Each scheduler's files, judged by the tools that Debian has for them.
// Real systemd runs in systemd.test.ts, and real cron in e2e/cli/watch.slow.test.ts.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { lacks } from '../../e2e/support/needs';
import { scratchFolder } from '../../e2e/support/scratch';
import { findOnPath } from '../../scripts/programs';
import { chooseScheduler, SCHEDULERS } from '.';
import { lastRunIn, launcherIn, writeLauncher } from './launcher';

const AWKWARD = `飞书 "a" 'b' $HOME \`c\` 100% %h <d> & e\\\\f`;
const job = { name: 'feishu-patch-test', launcher: `/home/${AWKWARD}/launch.sh` };
const without = (program) => lacks(Boolean(findOnPath(program)), program);

/** `answer` stands in for the machine's programs, none of which is run. */
function machine(os, answer = () => ({})) {
  const home = scratchFolder();
  const run = async (command) => ({ exitCode: 0, stdout: '', stderr: '', ...answer(...command) });
  return { os, env: { HOME: home }, accountHome: home, systemRoot: home, run };
}

it.skipIf(without('plistutil') || without('xmllint'))(
  'writes a launch agent that is a property list, whose program bears our name',
  async () => {
    const platform = machine('darwin');
    const folder = join(scratchFolder(), AWKWARD);
    await SCHEDULERS.launchd.add(platform, {
      ...job,
      launcher: writeFile(join(folder, 'launch.sh'), 'echo ran'),
    });
    const agents = join(platform.accountHome, 'Library/LaunchAgents');
    const binary = execFileSync('plistutil', ['-i', join(agents, `${job.name}.plist`), '-f', 'bin']);
    const again = execFileSync('plistutil', [
      '-i',
      writeFile(join(scratchFolder(), 'agent'), binary),
      '-f',
      'xml',
    ]);
    const valueOf = (key) => `//key[.="${key}"]/following-sibling::*[1]`;
    const program = xpath(again, `${valueOf('ProgramArguments')}/string[1]`);
    expect(program).toBe(join(folder, 'Feishu Patch Manager'));
    expect(execFileSync(program, { encoding: 'utf8' })).toBe('ran\n');
    expect(xpath(again, valueOf('StartInterval'))).toBe('300');

    await SCHEDULERS.launchd.remove(platform, job);
    expect(readdirSync(agents)).toEqual([]);
  },
);

function xpath(input, path) {
  return execFileSync('xmllint', ['--nonet', '--xpath', `string(${path})`, '-'], {
    input,
    encoding: 'utf8',
  }).replace(/\n$/, '');
}

it.skipIf(without('xmllint'))('gives Task Scheduler well-formed UTF-16', async () => {
  let task;
  const platform = machine(
    'win32',
    (...words) => void (task = readFileSync(words[words.indexOf('/XML') + 1])),
  );
  const launcher = "C:\\Users\\张三 & O'Neil 100%\\launch.js";
  await SCHEDULERS['task-scheduler'].add(platform, { ...job, launcher });
  expect(xpath(task, '//*[local-name()="Arguments"]')).toBe(`//B //E:JScript "${launcher}"`);
});

it('leaves a crontab that it cannot read as it is', async () => {
  const ran = [];
  const platform = machine('linux', (_, argument) => {
    ran.push(argument);
    return { exitCode: 1, stderr: 'crontabs/bot: Permission denied' };
  });
  await expect(SCHEDULERS.cron.add(platform, job)).rejects.toThrow('Permission denied');
  expect(ran).toEqual(['-l']);
});

it.each([
  { has: ['systemctl', 'crontab'], userService: true, chosen: 'systemd' },
  { has: ['systemctl', 'crontab'], lingers: true, chosen: 'systemd' },
  { has: ['systemctl', 'crontab'], chosen: 'cron' },
  { has: ['systemctl'], chosen: 'systemd' },
  { has: ['crontab'], userService: true, chosen: 'cron' },
  { has: [], chosen: null },
])(
  'chooses a scheduler that runs whenever the bot does: %j',
  async ({ has, userService, lingers, chosen }) => {
    const platform = machine('linux', (program) => ({ exitCode: has.includes(program) ? 0 : null }));
    if (lingers) writeFile(join(platform.systemRoot, 'var/lib/systemd/linger', userInfo().username), '');
    expect(await chooseScheduler(platform, Boolean(userService))).toBe(chosen);
  },
);

describe.skipIf(lacks(process.platform !== 'win32', 'sh'))('the launcher', () => {
  async function setUp() {
    const folder = join(scratchFolder(), AWKWARD);
    const nodeOf = (version) => join(folder, 'versions', version, 'node');
    // Marks its runs, so that no other Node of this machine can pass for it.
    const addNode = (version, body = `NODE=${version} exec "${process.execPath}" "$@"`) =>
      chmodSync(writeFile(nodeOf(version), `#!/bin/sh\n${body}\n`), 0o755);
    addNode('v24.1.0');
    writeFile(
      join(folder, 'command.cjs'),
      `require('fs').writeFileSync(__dirname + '/seen', JSON.stringify({ args: process.argv.slice(2), env: process.env }))`,
    );
    const platform = { os: 'linux', env: { HOME: folder, FEISHU_APP_SECRET: 'made-up' } };
    await writeLauncher(folder, { node: nodeOf('v24.1.0'), args: ['repair', folder] }, platform);
    const launch = () => {
      execFileSync('/bin/sh', [launcherIn(folder, platform)], { env: { PATH: '/nowhere' } });
      return JSON.parse(readFileSync(join(folder, 'seen'), 'utf8'));
    };
    return { folder, nodeOf, addNode, launch };
  }

  it('needs no environment, carries no secret, and notes each run', async () => {
    const { folder, launch } = await setUp();
    expect(lastRunIn(folder)).toBeNull();
    const seen = launch();
    expect(seen).toMatchObject({ args: ['repair', folder], env: { HOME: folder, NODE: 'v24.1.0' } });
    expect(seen.env).not.toHaveProperty('FEISHU_APP_SECRET');
    expect(lastRunIn(folder)).toBeGreaterThan(0);
  });

  it('outlives an upgrade of Node, and passes over one that cannot run us', async () => {
    const { nodeOf, addNode, launch } = await setUp();
    rmSync(nodeOf('v24.1.0'));
    addNode('v16.0.0', 'exit 1');
    addNode('v24.2.0');
    expect(launch().env.NODE).toBe('v24.2.0');
  });
});
