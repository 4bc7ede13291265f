// Gathers a bot's dated facts from its files.
import type { CardAttempt, PatchReport } from '../../../patches/card/contract/patch-report';
import { statOf } from '../../common/read';
import { feishuAccounts } from '../../openclaw/config-facts';
import type { FoundBot } from '../discovery/bots';
import { FEISHU_TESTS } from '../stores/feishu-tests';
import { readPatchReport, RETESTED, STATE } from '../stores/formats';
import { readStore } from '../stores/store';
import type { Evidence } from './evidence';
import { runningRevision, type GatewayProbe } from './gateway';

/** Before revision 3, the patch recorded one refusal for the whole bot, and no account with a turn. */
function earlierAttempts(dataDir: string, patchReport: PatchReport, accounts: string[]): CardAttempt[] {
  const { lastTurn, lastError } = patchReport;
  if (lastError) {
    const { account, at, ...refusal } = lastError;
    const hasPassedSince = readStore(dataDir, RETESTED).retested === at;
    return [{ account, at, refusal: hasPassedSince ? undefined : refusal }];
  }
  const isKnown = lastTurn?.delivery === 'card' && accounts.length === 1;
  return isKnown ? accounts.map((account) => ({ account, at: lastTurn.at })) : [];
}

export function readEvidence({ host, dataDir }: FoundBot, probe: GatewayProbe): Evidence {
  const accounts = feishuAccounts(host?.config?.value);
  // What Feishu said still holds after the gateway that heard it has stopped.
  const stored = probe.patchReport ?? readPatchReport(dataDir);
  const running = runningRevision(readStore(dataDir, STATE), probe) === null ? null : probe.patchReport;
  const savedAt = (host?.config?.files ?? []).map((file) => Math.floor(statOf(file)?.mtimeMs ?? 0));
  return {
    accounts,
    attempts: stored ? (stored.lastAttempts ?? earlierAttempts(dataDir, stored, accounts)) : [],
    tests: readStore(dataDir, FEISHU_TESTS).tests,
    lastTurn: running?.lastTurn,
    lastSkip: running?.lastSkip,
    // A file dated in the future would outdate all evidence until then.
    configSavedAt: Math.max(0, ...savedAt.filter((at) => at <= Date.now())),
    loadedAt: Math.max(probe.health?.startedAt ?? 0, probe.patchReport?.loadedAt ?? 0),
  };
}
