// A launch agent, on macOS.
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { tryReadText } from '../common/read';
import { saveFile } from '../engine/durable';
import { userHome, type Platform } from '../openclaw/platform';
import {
  tryCommand,
  escapeXml,
  EVERY_MINUTES,
  quoteForSh,
  succeeded,
  runCommand,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

export const agentFile = (home: string, label: string): string =>
  join(home, 'Library', 'LaunchAgents', `${label}.plist`);

/** An agent that runs at login, and then at each interval. */
const launchAgent = (label: string, program: string, intervalSeconds: number): string =>
  `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>${label}</string>
  <key>ProgramArguments</key><array><string>${escapeXml(program)}</string></array>
  <key>RunAtLoad</key><true/>
  <key>StartInterval</key><integer>${intervalSeconds}</integer>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`;

/** macOS tells the user of an agent, and lists it under Login Items, by the name of its program's file. */
const PROGRAM = 'Feishu Patch Manager';

/** Returns the agent's file. */
async function writeAgent(platform: Platform, { name, launcher }: ScheduledJob): Promise<string> {
  const program = join(dirname(launcher), PROGRAM);
  const file = agentFile(userHome(platform), name);
  await saveFile(program, `#!/bin/sh\nexec /bin/sh ${quoteForSh(launcher)}\n`, 0o755);
  await saveFile(file, launchAgent(name, program, EVERY_MINUTES * 60));
  return file;
}

const domain = () => `gui/${process.getuid?.()}`;
const bootOut = (platform: Platform, { name }: ScheduledJob) =>
  tryCommand(platform, ['launchctl', 'bootout', `${domain()}/${name}`]);

export const launchd: Scheduler = {
  has: async (platform, { name }) =>
    succeeded(await tryCommand(platform, ['launchctl', 'print', `${domain()}/${name}`])),

  async add(platform, job) {
    const file = await writeAgent(platform, job);
    await bootOut(platform, job);
    await runCommand(platform, ['launchctl', 'bootstrap', domain(), file]);
  },

  // launchd reads the file again at the next login. Reloading it now would end a repair that is under way.
  async migrate(platform, job) {
    if (tryReadText(agentFile(userHome(platform), job.name)).includes('<string>/bin/sh</string>'))
      await writeAgent(platform, job);
  },

  async remove(platform, job) {
    await bootOut(platform, job);
    await fs.rm(agentFile(userHome(platform), job.name), { force: true });
  },
};
