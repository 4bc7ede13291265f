// Turns, skipped turns, tests and readings of the connection are dated, and may contradict each other.
// For each question the newest one wins. Pure.
import type { CardAttempt, PatchReport } from '../../../patches/card/contract/patch-report';
import type { Connection, ConnectionReading } from '../../openclaw/connection';
import type { CardResult } from '../api';
import { isConclusive, type TestRecord } from '../stores/feishu-tests';

export interface Evidence {
  /** The Feishu accounts that are switched on. Evidence about any other is ignored. */
  accounts: string[];
  attempts: CardAttempt[];
  /** Oldest first. */
  tests: TestRecord[];
  /** These two are of the patch that is running now. */
  lastTurn?: PatchReport['lastTurn'];
  lastSkip?: PatchReport['lastSkip'];
  configSavedAt: number;
  /** When the gateway last started, or loaded the patch. */
  loadedAt: number;
}

/** Of two with the same time, the later in the list. */
const newest = <Fact extends { at: number }>(facts: Fact[]): Fact | undefined =>
  facts.toSorted((a, b) => a.at - b.at).at(-1);

/** The plugin keeps an account's name in lower case. */
const ofAccount = <Fact extends { account: string }>(facts: Fact[], account: string) =>
  facts.filter((fact) => fact.account.toLowerCase() === account.toLowerCase());

export const isTest = (fact: CardAttempt | TestRecord): fact is TestRecord => 'outcome' in fact;

const isAccepted = (fact: CardAttempt | TestRecord) =>
  isTest(fact) ? fact.outcome === 'passed' : !fact.refusal;

/** Does Feishu take this account's card? */
const feishuAnswer = ({ attempts, tests }: Evidence, account: string) =>
  newest(ofAccount([...attempts, ...tests.filter(isConclusive)], account));

export const lastTest = ({ tests }: Evidence, account: string): TestRecord | undefined =>
  ofAccount(tests, account).at(-1);

/** The turns and tests that Feishu refused or did not answer, and that nothing newer has disproved. */
export function openFailures(evidence: Evidence): (CardAttempt | TestRecord)[] {
  return evidence.accounts.flatMap((account) => {
    const answer = feishuAnswer(evidence, account);
    const test = lastTest(evidence, account);
    const isInDoubt = test?.outcome === 'unknown' && test.at >= (answer?.at ?? 0);
    return [...(answer && !isAccepted(answer) ? [answer] : []), ...(isInDoubt ? [test] : [])];
  });
}

/** The last skipped turn, unless the config has been saved since, which may have removed its cause. */
export const openSkip = ({ lastSkip, configSavedAt }: Evidence): PatchReport['lastSkip'] =>
  lastSkip && lastSkip.reason !== 'dismissed' && lastSkip.at >= configSavedAt ? lastSkip : undefined;

/** Does the card show? Null if nothing says, or if what last kept it away may be over. */
export function cardResult(evidence: Evidence): CardResult | null {
  const { accounts, lastTurn, lastSkip } = evidence;
  const failures = openFailures(evidence);
  const isAcceptedSince = (at: number) =>
    failures.length === 0 && accounts.some((account) => (feishuAnswer(evidence, account)?.at ?? 0) >= at);

  const facts: (CardResult & { isOver?: boolean })[] = failures.map((failure) => ({
    at: failure.at,
    kind: !isTest(failure) ? 'refused' : failure.outcome === 'refused' ? 'test-refused' : 'test-unknown',
  }));
  if (lastTurn) {
    const { at, delivery } = lastTurn;
    facts.push({ at, kind: delivery, isOver: delivery !== 'card' && isAcceptedSince(at) });
  }
  if (lastSkip) facts.push({ at: lastSkip.at, kind: 'skipped', isOver: !openSkip(evidence) });
  const fact = newest(facts);
  return fact && !fact.isOver ? { at: fact.at, kind: fact.kind } : null;
}

/** Whether a later turn has gone the other way than this test did. */
export function isContradicted(evidence: Evidence, test: TestRecord): boolean {
  const hasPassed = test.outcome === 'passed';
  const attempt = newest(ofAccount(evidence.attempts, test.account));
  if (attempt && attempt.at > test.at && isAccepted(attempt) !== hasPassed) return true;
  const result = cardResult(evidence);
  return (
    hasPassed &&
    result !== null &&
    result.at > test.at &&
    ['skipped', 'fallback', 'failed'].includes(result.kind)
  );
}

/** Is the bot connected? Undefined if something has happened since the reading that may have changed it. */
export function currentConnection(evidence: Evidence, reading?: ConnectionReading): Connection | undefined {
  if (!reading || reading.at < Math.max(evidence.loadedAt, evidence.configSavedAt)) return undefined;
  const { connection, at } = reading;
  if (connection.state !== 'disconnected') return connection;
  // A turn can outlast its connection, so it only outdates the reading and does not prove the opposite.
  const hasTurnSince = (account: string) =>
    ofAccount(evidence.attempts, account).some((attempt) => attempt.at > at);
  return connection.accounts.some(hasTurnSince) ? undefined : connection;
}
