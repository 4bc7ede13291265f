// "Test with Feishu" and "Send me a sample". They only advise: nothing else waits for their outcome.
import { join } from 'node:path';
import { APP_VERSION } from '../../common/version';
import { runTestProcess, type TestProcessResult } from '../../compat/feishu-test';
import { callbackGuide } from '../../compat/feishu-test/console';
import { MAX_CALLS, type TestAction } from '../../compat/feishu-test/protocol';
import { feishuAccounts } from '../../openclaw/config-facts';
import { findLauncher } from '../../openclaw/launcher';
import { advise, error, Failure, toProblem, warning } from '../advice';
import type { AccountTarget, FeishuCosts, FeishuTest, Finding, Person, RequestOf } from '../api';
import type { Context } from '../context';
import { isPractice, openCopy, type FoundCopy } from '../discovery/bots';
import { findingsOfResult, outcomeOf } from '../status/feishu-test-findings';
import { logActivity } from '../stores/activity';
import { saveFeishuTests, type TestRecord } from '../stores/feishu-tests';
import { SETTINGS } from '../stores/formats';
import { readStore } from '../stores/store';
import { countUsage } from '../stores/usage';

type Choice = Pick<AccountTarget, 'account'>;

const isError = ({ severity }: Finding) => severity === 'error';

/** The plugin gets the bot's secret, so only a copy that the bot may itself load is run. */
function accountsOf({ bot, active }: FoundCopy, { account }: Choice): string[] {
  const config = active === false || isPractice(bot) ? undefined : bot.host?.config;
  if (config?.error) throw new Failure(advise('broken-config', config.error));
  const accounts = feishuAccounts(config?.value);
  if (accounts.length === 0) throw new Failure(advise('nothing-to-test'));
  if (account === undefined) return accounts;
  if (!accounts.includes(account)) throw new Failure(advise('unknown-account', { account, accounts }));
  return [account];
}

export function feishuCosts(copy: FoundCopy, choice: Choice): FeishuCosts {
  const accounts = accountsOf(copy, choice);
  return { accounts, test: MAX_CALLS.test * accounts.length, sample: MAX_CALLS.sample };
}

/** Built from codes and ids alone. */
const reportOf = (heading: string, { accounts, broke }: TestProcessResult): string =>
  [
    heading,
    ...accounts.map(({ account, appId, calls, lacking, refusal }) =>
      [
        `Account ${account}: app ${appId ?? 'not known'}, ${calls} calls`,
        `scopes lacking for: ${lacking ? lacking.join(' ') || 'nothing' : 'not read'}`,
        refusal ? `refused at ${refusal.at} (${refusal.trouble}, code ${refusal.code})` : 'nothing refused',
      ].join(', '),
    ),
    ...(broke ? [`${broke.timedOut ? 'Timed out' : 'Failed'} at the stage: ${broke.stage}`] : []),
  ].join('\n');

type Output = TestProcessResult & { report: string; startedAt: number };

async function run(
  context: Context,
  copy: FoundCopy,
  accounts: string[],
  action: TestAction,
): Promise<Output> {
  const { platform, root } = context;
  const { pluginRoot, version, bot } = copy;
  const launcher = await findLauncher(platform, bot.host, [pluginRoot]);
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const { bundle } = openCopy(context, copy);
  const childScript = join(root, 'dist', 'rehearsal', 'feishu-test.mjs');
  const startedAt = Date.now();
  const output = await runTestProcess({ launcher, pluginRoot, bundle, childScript, accounts, action });
  if (output.calls > 0) await countUsage(bot.dataDir, { calls: output.calls });
  const versions = `plugin ${version ?? 'unknown'}, OpenClaw ${launcher.version}`;
  const report = reportOf(`Feishu Patch Manager ${APP_VERSION} on ${platform.os}, ${versions}`, output);
  return { ...output, report, startedAt };
}

/** Once calls have been spent, the caller gets a result with their count in place of a failure. */
function requireStarted(output: Output): Output {
  const { broke, calls, report } = output;
  if (broke && calls === 0) throw new Failure(advise('test-broke', broke), { report });
  return output;
}

function toRecords(output: Output, accounts: string[], kind: TestRecord['kind']): TestRecord[] {
  const { broke, report, startedAt } = output;
  return accounts.flatMap((account): TestRecord[] => {
    const finished = output.accounts.find((result) => result.account === account);
    if (!finished)
      return broke ? [{ account, at: Date.now(), kind, outcome: 'unknown', calls: 0, broke, report }] : [];
    const { calls, appId, isLark, lacking, refusal } = finished;
    const outcome = outcomeOf([...findingsOfResult(finished, kind === 'sample')]);
    // Dated so that a turn during the test cannot hide bad news: a pass from its start, a failure from its end.
    const at = outcome === 'passed' ? startedAt : Date.now();
    return [{ account, at, kind, outcome, calls, result: { appId, isLark, lacking, refusal }, report }];
  });
}

function toReply(output: Output, isSample: boolean): Omit<FeishuTest, 'saved'> {
  const { accounts, calls, broke, report, startedAt } = requireStarted(output);
  if (accounts.length === 0 && !broke) throw new Failure(advise('unknown-person'));
  const judged = accounts.map((result) => ({ ...result, found: [...findingsOfResult(result, isSample)] }));
  const findings = judged.flatMap(({ found }) => found);
  if (broke) findings.push(error(advise('test-broke', broke)));
  const sender = isSample ? accounts.find(({ refusal }) => !refusal) : undefined;
  return {
    passed: !findings.some(isError),
    calls,
    accounts: judged.map(({ account, appId, calls, found }) => ({
      account,
      appId,
      calls,
      passed: !found.some(isError),
    })),
    findings,
    button: sender && {
      account: sender.account.toLowerCase(),
      sentAt: startedAt,
      guide: callbackGuide(sender),
    },
    report,
  };
}

async function runAndRecord(
  context: Context,
  copy: FoundCopy,
  choice: Choice,
  action: Extract<TestAction, { kind: TestRecord['kind'] }>,
): Promise<FeishuTest> {
  const { dataDir } = copy.bot;
  const accounts = accountsOf(copy, choice);
  const log = (outcome: string) =>
    logActivity(dataDir, context.actor, {
      action: action.kind === 'sample' ? 'sample' : 'test-card',
      outcome,
    });
  try {
    const output = await run(context, copy, accounts, action);
    // The calls are spent, so the result is returned even if the disk does not take it.
    const unsaved = await saveFeishuTests(dataDir, toRecords(output, accounts, action.kind)).then(
      () => [],
      (cause: unknown) => [warning(toProblem(cause))],
    );
    const test = toReply(output, action.kind === 'sample');
    await log(test.findings.find(isError)?.code ?? 'done');
    return { ...test, findings: [...test.findings, ...unsaved], saved: unsaved.length === 0 };
  } catch (cause) {
    await log(toProblem(cause).code);
    throw cause;
  }
}

export const runFeishuTest = (context: Context, copy: FoundCopy, choice: Choice): Promise<FeishuTest> =>
  runAndRecord(context, copy, choice, { kind: 'test' });

export const sendSample = (
  context: Context,
  copy: FoundCopy,
  { to, settings, ...choice }: Omit<RequestOf<'sendSample'>, 'id'>,
): Promise<FeishuTest> =>
  runAndRecord(context, copy, choice, {
    kind: 'sample',
    to,
    settings: { ...readStore(copy.bot.dataDir, SETTINGS), ...settings },
  });

export const knownPeople = async (context: Context, copy: FoundCopy, choice: Choice): Promise<Person[]> =>
  requireStarted(await run(context, copy, accountsOf(copy, choice), { kind: 'people' })).people;

/** Returns whether Feishu took it. */
export async function sendNotice(
  context: Context,
  copy: FoundCopy,
  { account, openId }: Person,
  text: string,
) {
  const output = await run(context, copy, accountsOf(copy, { account }), {
    kind: 'notice',
    to: openId,
    text,
  });
  return requireStarted(output).accounts.some(({ refusal }) => !refusal);
}
