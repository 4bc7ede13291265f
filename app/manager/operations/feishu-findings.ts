// Pure: what Feishu's answers to a test or a sample mean for the admin.
import type { AccountResult, Need, Refusal } from '../../compat/feishu-test/protocol';
import { SCOPE_MISSING } from '../../../patches/card/contract/feishu-codes';
import { grantLink } from '../../compat/feishu-test/console';
import { scopeFor } from '../../compat/feishu-test/scopes';
import { advise, error, warning } from '../advice';
import type { Advice, Finding } from '../api';

/** Anything less is a bare HTTP status, as a proxy or a wrong domain answers with. */
const LEAST_FEISHU_CODE = 1000;
/** Without these there is no card. */
const VITAL: Need[] = ['card', 'send'];

function aboutRefusal({ account, appId }: AccountResult, { at, trouble, code }: Refusal): Advice {
  const app = { account, appId, errorCode: code };
  if (at === 'secret') return advise('secret-unread', app);
  if (trouble === 'transient' || trouble === 'unready' || code < LEAST_FEISHU_CODE)
    return advise('feishu-unreachable', app);
  if (trouble === 'quota') return advise('quota-spent', app);
  if (trouble === 'denied' || trouble === 'token') return advise('app-refused', app);
  if (at === 'credentials') return advise('credentials-refused', app);
  return advise(at === 'send' ? 'sample-refused' : 'card-refused', app);
}

/** What a call has shown outweighs Feishu's list. */
function lackingIn({ lacking, refusal }: AccountResult): Need[] {
  const hasCard = refusal === undefined || refusal.at === 'write';
  const needs = new Set(lacking?.filter((need) => !(hasCard && need === 'card')));
  if (refusal?.code === SCOPE_MISSING) needs.add(refusal.at === 'send' ? 'send' : 'card');
  return [...needs];
}

export function* findingsOf(result: AccountResult, wasSent: boolean): Generator<Finding, void, void> {
  const { account, appId, refusal } = result;
  if (refusal && refusal.code !== SCOPE_MISSING) yield error(aboutRefusal(result, refusal));

  // One link asks for all that is lacking, so that one new version of the app will do.
  const needs = lackingIn(result);
  const scopes = needs.map(scopeFor);
  const app = { account, appId, scopes, link: grantLink(result, scopes) };
  if (needs.some((need) => VITAL.includes(need))) yield error(advise('scopes-needed', app));
  else if (refusal) return;
  else if (needs.length > 0) yield warning(advise('scopes-advised', app));
  else if (!result.lacking && !wasSent) yield warning(advise('scopes-unread', app));
}
