import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, writeFile } from '../../../e2e/support/home';
import { lacks } from '../../../e2e/support/needs';
import { scratchHome } from '../../../e2e/support/scratch';
import { parseLaunchdPlist } from '../../openclaw/service-files';
import { agentFile } from '../../schedule/launchd';
import { lastRunIn, writeLauncher } from '../../schedule/launcher';
import { createContext } from '../context';
import { keepOnFolder } from '../stores/app-data';
import { describeJob, saveJob, updateScheduledJobs } from './scheduled-jobs';

describe.skipIf(lacks(process.platform !== 'win32', 'sh'))('a launch agent that release 1.1 made', () => {
  async function setUp() {
    const home = scratchHome();
    const launchctl = [];
    async function run([, verb]) {
      launchctl.push(verb);
      return { exitCode: 0, stdout: '', stderr: '' };
    }
    const context = createContext({ root: ROOT, platform: { ...home.platform, os: 'darwin', run } });
    const folder = keepOnFolder(context.appData, 'abc');
    await writeLauncher(folder, { node: process.execPath, args: ['repair'] }, context.platform);
    writeFile(join(folder, 'keep-on.json'), '{ "version": 1, "scheduler": "launchd" }');
    const file = writeFile(
      agentFile(home.path, 'feishu-patch-abc'),
      `<plist version="1.0"><dict><key>Label</key><string>feishu-patch-abc</string>
<key>ProgramArguments</key><array><string>/bin/sh</string><string>${folder}/launch.sh</string></array>
<key>StartInterval</key><integer>300</integer></dict></plist>`,
    );
    return {
      context,
      folder,
      file,
      launchctl,
      command: () => parseLaunchdPlist(readFileSync(file, 'utf8')).argv,
    };
  }

  const switchOnAgain = async (context, folder) =>
    saveJob(context, folder, await describeJob(context, folder), { node: process.execPath, scope: [] });

  it.each([
    ['an upgrade', updateScheduledJobs],
    ['switching it on again', switchOnAgain],
  ])(
    'gets our name from %s, is not unloaded, and runs both before and after the next login',
    async (_, act) => {
      const { context, folder, launchctl, command } = await setUp();
      const loaded = command();
      await act(context, folder);
      expect(command().map((word) => basename(word))).toEqual(['Feishu Patch Manager']);
      expect(launchctl.filter((verb) => verb !== 'print')).toEqual([]);
      for (const [program, ...args] of [loaded, command()]) {
        rmSync(join(folder, 'last-run.json'), { force: true });
        spawnSync(program, args, { env: {} });
        expect(lastRunIn(folder)).toBeGreaterThan(0);
      }
    },
  );

  it('is not brought back once the user has deleted it', async () => {
    const { context, file } = await setUp();
    rmSync(file);
    await updateScheduledJobs(context);
    expect(existsSync(file)).toBe(false);
  });
});
