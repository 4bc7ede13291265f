// What the systems' per-user schedulers have in common.
import fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Platform } from '../openclaw/platform';
import type { Command, Finished } from '../openclaw/run';

export const SCHEDULER_NAMES = ['systemd', 'cron', 'launchd', 'task-scheduler'] as const;
export type SchedulerName = (typeof SCHEDULER_NAMES)[number];

export const EVERY_MINUTES = 5;
export const DESCRIPTION = 'Puts the Feishu card back after an update (Feishu Patch Manager)';
const TIMEOUT_MS = 30_000;

export interface ScheduledJob {
  /** Letters, digits and hyphens. */
  name: string;
  /** The launcher to start. A scheduler holds nothing else, so an upgrade of the command need not touch one. */
  launcher: string;
}

export interface Scheduler {
  has(platform: Platform, job: ScheduledJob): Promise<boolean>;
  /** Replaces a job of the same name. */
  add(platform: Platform, job: ScheduledJob): Promise<void>;
  /** Brings the entry that an earlier release made up to date, without starting or ending a run. */
  migrate?(platform: Platform, job: ScheduledJob): Promise<void>;
  /** Does nothing if there is no such job. */
  remove(platform: Platform, job: ScheduledJob): Promise<void>;
}

export const succeeded = ({ exitCode }: Finished): boolean => exitCode === 0;

/** Resolves whether or not the command succeeds. */
export const tryCommand = (
  { run, env }: Platform,
  command: Command,
  encoding?: BufferEncoding,
): Promise<Finished> => run(command, { env: { ...env, LC_ALL: 'C' }, timeoutMs: TIMEOUT_MS, encoding });

export const commandError = ([program]: Command, { stdout, stderr, timedOut }: Finished): Error =>
  new Error(`${program}: ${timedOut ? 'no answer in time' : (stderr || stdout).trim()}`);

/** Rejects, with the program's own message, unless it succeeds. */
export async function runCommand(platform: Platform, command: Command): Promise<void> {
  const finished = await tryCommand(platform, command);
  if (!succeeded(finished)) throw commandError(command, finished);
}

/** For a program that takes its input as a file. */
export async function runCommandWithFile(
  platform: Platform,
  bytes: Buffer,
  command: (file: string) => Command,
) {
  const folder = await fs.mkdtemp(join(tmpdir(), 'feishu-patch-'));
  try {
    await fs.writeFile(join(folder, 'job'), bytes);
    await runCommand(platform, command(join(folder, 'job')));
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

export const escapeXml = (text: string): string =>
  text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

export const quoteForSh = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
