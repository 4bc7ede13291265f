// The process that talks to the real Feishu. The secret is read here and stays here: nobody reads this process's output.
import type { Config } from '../../../patches/card/contract/host-types';
import type { RequiredSeam } from '../../../patches/card/contract/seam';
import { openCopy, writeResult, task } from '../scratch/child-io';
import { applyProxy, configReader, connect, readAccount, settingsOf } from './account';
import { buttonWrite } from './button';
import { playCard, readScopes, sendNotice, signIn } from './calls';
import { APP_ID, callbackGuide } from './console';
import { knownPeople } from './people';
import { samplePlan, testPlan } from './plans';
import type { AccountResult, TestProcessEvent, TestProcessInput } from './protocol';

const { action, accounts, proxyByDefault } = task as TestProcessInput;
const sendEvent = writeResult<TestProcessEvent>;

async function testAccount(seam: RequiredSeam, cfg: Config, id: string): Promise<AccountResult> {
  const account = await readAccount(seam, cfg, id);
  const { appId = '', domain = '' } = account ?? {};
  const facts = {
    account: id,
    appId: APP_ID.test(appId) ? appId : null,
    isLark: /^lark$|larksuite\.com/.test(domain),
    isWebhook: settingsOf(cfg, id).connectionMode === 'webhook',
    lacking: null,
  };
  if (!account) return { ...facts, refusal: { at: 'secret', trouble: 'denied', code: 0 } };

  const { api, anonymous } = connect(seam, account, () => sendEvent({ type: 'call', account: id }));
  const refusal = await signIn(anonymous, account);
  if (refusal) return { ...facts, refusal };
  if (action.kind === 'notice') return { ...facts, refusal: await sendNotice(api, action.to, action.text) };
  if (action.kind === 'sample') {
    const { to, settings } = action;
    const button = buttonWrite({ to, language: settings.language }, callbackGuide(facts));
    return { ...facts, refusal: await playCard(api, samplePlan(settings, button), to) };
  }
  return { ...facts, lacking: await readScopes(api), refusal: await playCard(api, testPlan()) };
}

/** The accounts that have calls to make. A sample goes only to someone whom an account knows, and only once. */
async function chooseAccounts(cfg: Config): Promise<string[]> {
  if (action.kind === 'test' || action.kind === 'notice') return accounts;
  const people = await knownPeople(cfg, accounts);
  for (const person of people) sendEvent({ type: 'person', person });
  const recipient = action.kind === 'sample' && people.find(({ openId }) => openId === action.to);
  return recipient ? [recipient.account] : [];
}

const readConfig = await configReader();
sendEvent({ type: 'stage', stage: 'config' });
const cfg = await readConfig();
applyProxy(cfg, proxyByDefault);
sendEvent({ type: 'stage', stage: 'plugin' });
const chosen = await chooseAccounts(cfg);
if (chosen.length > 0) {
  const seam = await (await openCopy()).loadSeam();
  sendEvent({ type: 'stage', stage: 'action' });
  await Promise.all(
    chosen.map(async (id) => sendEvent({ type: 'account', result: await testAccount(seam, cfg, id) })),
  );
}
// OpenClaw leaves timers running.
process.exit(0);
