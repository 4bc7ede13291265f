// A launch agent, on macOS.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { saveFile } from '../engine/durable';
import { userHome, type Platform } from '../openclaw/platform';
import {
  tryCommand,
  escapeXml,
  EVERY_MINUTES,
  succeeded,
  runCommand,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

export const agentFile = (home: string, label: string): string =>
  join(home, 'Library', 'LaunchAgents', `${label}.plist`);

/** An agent that runs at login, and then at each interval. */
const launchAgent = (label: string, command: readonly string[], intervalSeconds: number): string =>
  `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key><string>${label}</string>
  <key>ProgramArguments</key><array>${command.map((word) => `<string>${escapeXml(word)}</string>`).join('')}</array>
  <key>RunAtLoad</key><true/>
  <key>StartInterval</key><integer>${intervalSeconds}</integer>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`;

const domain = () => `gui/${process.getuid?.()}`;
const bootOut = (platform: Platform, { name }: ScheduledJob) =>
  tryCommand(platform, ['launchctl', 'bootout', `${domain()}/${name}`]);

export const launchd: Scheduler = {
  has: async (platform, { name }) =>
    succeeded(await tryCommand(platform, ['launchctl', 'print', `${domain()}/${name}`])),

  async add(platform, job) {
    const file = agentFile(userHome(platform), job.name);
    await saveFile(file, launchAgent(job.name, ['/bin/sh', job.launcher], EVERY_MINUTES * 60));
    await bootOut(platform, job);
    await runCommand(platform, ['launchctl', 'bootstrap', domain(), file]);
  },

  async remove(platform, job) {
    await bootOut(platform, job);
    await fs.rm(agentFile(userHome(platform), job.name), { force: true });
  },
};
