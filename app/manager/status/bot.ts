// From a bot on disk to its row in the list.
import { dig } from '../../common/read';
import { error, toProblem } from '../advice';
import type { Bot, Finding, Install } from '../api';
import type { Context } from '../context';
import { copyInUse, type FoundBot } from '../discovery/bots';
import { readBotFacts } from './bot-facts';
import { findingsOf } from './findings';
import { NO_PROBE, probeGateway } from './gateway';
import { statusOf, type CopyStatus } from './install';
import { situationWithoutPlugin } from './situation';

export interface BotStatus {
  bot: Omit<Bot, 'hint' | 'operation'>;
  installs: Install[];
  /** Every finding about the copy in use. */
  findings: Finding[];
  /** Copies that could not be read. */
  unreadable: Finding[];
  /** When the reading began. */
  readAt: number;
}

/** An OpenClaw that has nothing to do with Feishu is no bot of ours, unless the user pointed at it. */
export const isListed = ({ host, plugins }: FoundBot): boolean =>
  !host?.superseded &&
  (!host ||
    host.source === 'added' ||
    plugins.length > 0 ||
    dig(host.config?.value, 'channels', 'feishu') !== undefined);

export async function statusOfBot(context: Context, found: FoundBot): Promise<BotStatus> {
  const { id, copies } = found;
  const readAt = Date.now();
  const inUse = copyInUse(context, found);
  // First, so that a hundred bundles are not all held in memory while their gateways answer.
  const probe = inUse ? await probeGateway(found) : NO_PROBE;
  const statuses: CopyStatus[] = [];
  const unreadable: Finding[] = [];
  for (const copy of copies) {
    try {
      statuses.push(await statusOf(context, copy, probe));
    } catch (cause) {
      const problem = toProblem(cause);
      if (problem.code === 'patch-damaged') throw cause;
      unreadable.push(error({ ...problem, subject: { ...problem.subject, bot: id } }));
    }
  }
  const main = statuses.find(({ install }) => install.id === inUse?.id);
  const findings = main?.findings ?? (inUse ? unreadable : findingsOf(context, found, probe));
  return {
    bot: {
      ...(main?.facts.bot ?? readBotFacts(context, found)),
      shell: context.platform.os === 'win32' ? 'PowerShell' : 'sh',
      installId: main?.install.id ?? null,
      situation: main?.install.situation ?? situationWithoutPlugin(findings),
    },
    installs: statuses.map(({ install }) => install),
    findings,
    unreadable,
    readAt,
  };
}
