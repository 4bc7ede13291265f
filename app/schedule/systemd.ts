// A timer and its service, in the user's own systemd.
import fs from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { isFile, orElse } from '../common/read';
import { saveFile } from '../engine/durable';
import { configHome, userHome, type Platform } from '../openclaw/platform';
import { posixWords } from '../openclaw/service-files';
import {
  tryCommand,
  DESCRIPTION,
  EVERY_MINUTES,
  succeeded,
  runCommand,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

const systemctl = (...args: string[]) => ['systemctl', '--user', ...args] as const;
const unitFile = (config: string, name: string) => join(config, 'systemd', 'user', name);

/** systemd keeps the XDG_CONFIG_HOME that it was started with, which need not be our shell's. */
async function configHomeOfSystemd(platform: Platform): Promise<string> {
  const { stdout } = await tryCommand(platform, systemctl('show', '--property=UnitPath', '--value'));
  const first = posixWords(stdout)[0] ?? '';
  return /^(.+)\/systemd\/user\.control$/.exec(first)?.[1] ?? configHome(platform);
}

const quote = (word: string) =>
  `"${word.replace(/["\\]/g, '\\$&').replace(/[%$]/g, '$&$&').replaceAll('\n', '\\n')}"`;

const service = ({ launcher }: ScheduledJob) => `[Unit]
Description=${DESCRIPTION}

[Service]
Type=oneshot
ExecStart=/bin/sh ${quote(launcher)}
`;

const TIMER = `[Unit]
Description=${DESCRIPTION}

[Timer]
OnCalendar=*:0/${EVERY_MINUTES}

[Install]
WantedBy=timers.target
`;

export const hasSystemd = async (platform: Platform): Promise<boolean> =>
  succeeded(await tryCommand(platform, systemctl('show', '--property=Version')));

/** Whether the user's systemd keeps running after they log out. */
export const isLingerEnabled = ({ systemRoot }: Platform): boolean =>
  orElse(() => isFile(join(systemRoot, 'var', 'lib', 'systemd', 'linger', userInfo().username)), false);

export const systemd: Scheduler = {
  has: async (platform, { name }) =>
    succeeded(await tryCommand(platform, systemctl('is-active', `${name}.timer`))),

  async add(platform, job) {
    const config = await configHomeOfSystemd(platform);
    await saveFile(unitFile(config, `${job.name}.service`), service(job));
    await saveFile(unitFile(config, `${job.name}.timer`), TIMER);
    await runCommand(platform, systemctl('daemon-reload'));
    // Where systemctl makes the link itself, it uses its own environment.
    const env = { ...platform.env, XDG_CONFIG_HOME: config };
    await runCommand({ ...platform, env }, systemctl('enable', '--now', `${job.name}.timer`));
  },

  async remove(platform, { name }) {
    // A systemd that cannot be reached now will not find the files at its next start.
    await tryCommand(platform, systemctl('stop', `${name}.timer`));
    const configs = [await configHomeOfSystemd(platform), join(userHome(platform), '.config')];
    for (const file of [`timers.target.wants/${name}.timer`, `${name}.timer`, `${name}.service`])
      for (const config of configs) await fs.rm(unitFile(config, file), { force: true });
    await tryCommand(platform, systemctl('daemon-reload'));
  },
};
