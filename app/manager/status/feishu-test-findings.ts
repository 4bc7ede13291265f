// What Feishu's answers to a test or a sample mean for the admin. Pure.
import type { AccountResult, Need, Refusal } from '../../compat/feishu-test/protocol';
import { SCOPE_MISSING } from '../../../patches/card/contract/feishu-codes';
import { grantLink } from '../../compat/feishu-test/console';
import { scopeFor } from '../../compat/feishu-test/scopes';
import { advise, error, warning } from '../advice';
import type { Advice, AdviceCode, Finding, LastFeishuTest } from '../api';
import type { TestRecord } from '../stores/feishu-tests';
import { isContradicted, lastTest, type Evidence } from './evidence';

type Result = Omit<AccountResult, 'isWebhook'>;

/** A smaller code is a bare HTTP status, as a proxy or a wrong domain answers with. */
const MIN_FEISHU_CODE = 1000;
/** Without these there is no card. */
const REQUIRED: Need[] = ['card', 'send'];

function explainRefusal({ account, appId }: Result, { at, trouble, code }: Refusal): Advice {
  const app = { account, appId, errorCode: code };
  if (at === 'secret') return advise('secret-unread', app);
  if (trouble === 'transient' || trouble === 'unready' || code < MIN_FEISHU_CODE)
    return advise('feishu-unreachable', app);
  if (trouble === 'quota') return advise('quota-spent', app);
  if (trouble === 'denied' || trouble === 'token') return advise('app-refused', app);
  if (at === 'credentials') return advise('credentials-refused', app);
  return advise(at === 'send' ? 'sample-refused' : 'card-refused', app);
}

/** What a call has shown outweighs Feishu's list. */
function missingNeeds({ lacking, refusal }: Result): Need[] {
  const hasCard = refusal === undefined || refusal.at === 'write';
  const needs = new Set(lacking?.filter((need) => !(hasCard && need === 'card')));
  if (refusal?.code === SCOPE_MISSING) needs.add(refusal.at === 'send' ? 'send' : 'card');
  return [...needs];
}

export function* findingsOfResult(result: Result, wasSent: boolean): Generator<Finding, void, void> {
  const { account, appId, refusal } = result;
  if (refusal && refusal.code !== SCOPE_MISSING) yield error(explainRefusal(result, refusal));

  // One link asks for all that is lacking, so that one new version of the app will do.
  const needs = missingNeeds(result);
  const scopes = needs.map(scopeFor);
  const app = { account, appId, scopes, link: grantLink(result, scopes) };
  if (needs.some((need) => REQUIRED.includes(need))) yield error(advise('scopes-needed', app));
  else if (refusal) return;
  else if (needs.length > 0) yield warning(advise('scopes-advised', app));
  else if (!result.lacking && !wasSent) yield warning(advise('scopes-unread', app));
}

/** Errors that say nothing of whether Feishu takes the card. */
const INCONCLUSIVE: Partial<Record<AdviceCode, TestRecord['outcome']>> = {
  'secret-unread': 'unknown',
  'feishu-unreachable': 'unknown',
  'sample-refused': 'not-delivered',
};

export function outcomeOf(findings: Finding[]): TestRecord['outcome'] {
  const outcomes = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code }) => INCONCLUSIVE[code] ?? 'refused');
  return outcomes.includes('refused') ? 'refused' : (outcomes[0] ?? 'passed');
}

export function findingsOfRecord({ account, kind, result, broke }: TestRecord): Finding[] {
  const findings = result ? [...findingsOfResult({ ...result, account }, kind === 'sample')] : [];
  if (broke) findings.push(error({ ...advise('test-broke', broke), subject: { account } }));
  // There is no call to retry here. Only a refused recipient calls for another sample, and all else for a test.
  return findings.map((finding) =>
    finding.action === 'retry' && finding.code !== 'sample-refused'
      ? { ...finding, action: 'test-feishu' }
      : finding,
  );
}

export function lastFeishuTests(evidence: Evidence): LastFeishuTest[] {
  return evidence.accounts
    .flatMap((account) => lastTest(evidence, account) ?? [])
    .map((test) => {
      const { account, at, kind, calls, outcome, report } = test;
      const passed = outcome === 'passed';
      const contradicted = isContradicted(evidence, test);
      const findings = contradicted ? [] : findingsOfRecord(test);
      return { account, at, kind, calls, passed, contradicted, findings, report };
    });
}
