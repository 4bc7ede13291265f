// The scopes that the card needs.
import { fields } from '../../../patches/card/contract/values';
import type { Need } from './protocol';

/** Any one of a need's scopes meets it. The first is the one to ask for. */
const SCOPES: Record<Need, [string, ...string[]]> = {
  card: ['cardkit:card:write'],
  send: ['im:message:send_as_bot', 'im:message', 'im:message:send'],
  recall: ['im:message:recall', 'im:message', 'im:message:send_as_bot'],
  upload: ['im:resource', 'im:resource:upload'],
};
const GRANTED = 1;

export const scopeFor = (need: Need): string => SCOPES[need][0];

/** `listed` is Feishu's list. A scope that is granted only for acting as a user is of no use to a bot. */
export function missingNeeds(listed: unknown[]): Need[] {
  const granted = listed
    .map(fields)
    .filter((scope) => scope.grant_status === GRANTED && scope.scope_type !== 'user')
    .map((scope) => scope.scope_name);
  return (Object.keys(SCOPES) as Need[]).filter(
    (need) => !SCOPES[need].some((name) => granted.includes(name)),
  );
}
