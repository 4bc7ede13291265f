// "Test with Feishu" and "Send me a sample". They only advise: nothing else waits for their outcome.
import { join } from 'node:path';
import { APP_VERSION } from '../../common/version';
import { runTestProcess, type TestProcessResult } from '../../compat/feishu-test';
import { callbackGuide } from '../../compat/feishu-test/console';
import { MAX_CALLS, type TestAction } from '../../compat/feishu-test/protocol';
import { feishuAccounts } from '../../openclaw/config-facts';
import { findLauncher } from '../../openclaw/launcher';
import { advise, Failure, toProblem } from '../advice';
import type { AccountTarget, FeishuCosts, FeishuTest, Finding, Person } from '../api';
import type { Context } from '../context';
import { isPractice, openCopy, type FoundCopy } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { readProof, SETTINGS, STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { findingsOf } from './feishu-findings';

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

async function run(context: Context, copy: FoundCopy, accounts: string[], action: TestAction) {
  const { platform, root } = context;
  const { pluginRoot, version, bot } = copy;
  const launcher = await findLauncher(platform, bot.host, [pluginRoot]);
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const { bundle } = openCopy(context, copy);
  const childScript = join(root, 'dist', 'rehearsal', 'feishu-test.mjs');
  const startedAt = Date.now();
  const output = await runTestProcess({ launcher, pluginRoot, bundle, childScript, accounts, action });
  const versions = `plugin ${version ?? 'unknown'}, OpenClaw ${launcher.version}`;
  const report = reportOf(`Feishu Patch Manager ${APP_VERSION} on ${platform.os}, ${versions}`, output);
  // Once calls have been spent, the caller is owed their count.
  if (output.broke && output.calls === 0) throw new Failure(advise('test-broke', output.broke), { report });
  return { ...output, report, startedAt };
}

function judge(
  output: TestProcessResult & { report: string; startedAt: number },
  action: TestAction,
): FeishuTest {
  const { accounts, calls, broke, report, startedAt } = output;
  if (accounts.length === 0 && !broke) throw new Failure(advise('unknown-person'));
  const judged = accounts.map((result) => ({
    ...result,
    found: [...findingsOf(result, action.kind === 'sample')],
  }));
  const findings = judged.flatMap(({ found }) => found);
  if (broke) findings.push({ ...advise('test-broke', broke), severity: 'error' });
  const sender = action.kind === 'sample' ? accounts.find(({ refusal }) => !refusal) : undefined;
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

async function tryOut(
  context: Context,
  copy: FoundCopy,
  choice: Choice,
  action: TestAction,
): Promise<FeishuTest> {
  const { dataDir } = copy.bot;
  const accounts = accountsOf(copy, choice);
  const log = (outcome: string) =>
    logActivity(dataDir, context.actor, {
      action: action.kind === 'sample' ? 'sample' : 'test-card',
      outcome,
    });
  // Read first: a pass says nothing of a refusal that comes while it runs.
  const refused = readProof(dataDir)?.lastError;
  let test: FeishuTest;
  try {
    test = judge(await run(context, copy, accounts, action), action);
  } catch (error) {
    await log(toProblem(error).code);
    throw error;
  }
  await log(test.findings.find(isError)?.code ?? 'done');
  // The plugin keeps an account's name in lower case.
  const isFixed = test.accounts.some(
    ({ account, passed }) => passed && account.toLowerCase() === refused?.account,
  );
  if (refused && isFixed) await updateStore(dataDir, STATE, () => ({ retested: refused.at }));
  return test;
}

export const runFeishuTest = (context: Context, copy: FoundCopy, choice: Choice): Promise<FeishuTest> =>
  tryOut(context, copy, choice, { kind: 'test' });

export const sendSample = (
  context: Context,
  copy: FoundCopy,
  { to, ...choice }: Choice & { to: string },
): Promise<FeishuTest> =>
  tryOut(context, copy, choice, { kind: 'sample', to, settings: readStore(copy.bot.dataDir, SETTINGS) });

export const knownPeople = async (context: Context, copy: FoundCopy, choice: Choice): Promise<Person[]> =>
  (await run(context, copy, accountsOf(copy, choice), { kind: 'people' })).people;

/** Returns whether Feishu took it. */
export async function sendNotice(
  context: Context,
  copy: FoundCopy,
  { account, openId }: Person,
  text: string,
) {
  const { accounts } = await run(context, copy, accountsOf(copy, { account }), {
    kind: 'notice',
    to: openId,
    text,
  });
  return accounts.some(({ refusal }) => !refusal);
}
