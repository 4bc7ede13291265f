import { expect, it } from 'vitest';
import { sharesHistory } from './shared-history';

const OPEN = { dmPolicy: 'open', allowFrom: ['*'] };
const TWO = { dmPolicy: 'allowlist', allowFrom: ['ou_a', 'ou_b'] };
const binding = (match, rest = {}) => ({ agentId: 'own', match: { channel: 'feishu', ...match }, ...rest });
const direct = (id) => ({ peer: { kind: 'direct', id } });
const SCOPED = { session: { dmScope: 'per-peer' } };

it.each([
  ['anyone may write', true, OPEN, {}],
  ['the scope says main', true, OPEN, { session: { dmScope: 'main' } }],
  ['the scope separates', false, OPEN, SCOPED],
  ['two are allowed', true, TWO, {}],
  ['one is allowed, in two spellings', false, { ...TWO, allowFrom: ['ou_a', 'feishu:user:OU_A'] }, {}],
  [
    'two ids are one person',
    false,
    TWO,
    { session: { identityLinks: { li: ['feishu:ou_a', 'feishu:ou_b'] } } },
  ],
  ['direct chats are off', false, { ...OPEN, dmPolicy: 'disabled' }, {}],
  ['a named account is open', true, { appId: 'x', accounts: { sales: OPEN } }, {}],
  ['that account is off', false, { appId: 'x', accounts: { sales: { ...OPEN, enabled: false } } }, {}],
  [
    'an owner has two apps',
    false,
    { accounts: { a: { allowFrom: ['ou_a'] }, b: { allowFrom: ['ou_b'] } } },
    {},
  ],
  ['each person gets an agent', false, { ...OPEN, dynamicAgentCreation: { enabled: true } }, {}],
  ['one of two has an agent', false, TWO, { bindings: [binding(direct('ou_a'))] }],
  ['both have the same agent', true, TWO, { bindings: [binding(direct('ou_a')), binding(direct('ou_b'))] }],
  ['one of many has an agent', true, OPEN, { bindings: [binding(direct('ou_a'))] }],
  ['a binding separates', false, OPEN, { bindings: [binding({ accountId: '*' }, SCOPED)] }],
  [
    'another account’s binding separates',
    true,
    OPEN,
    { bindings: [binding({ accountId: 'sales' }, SCOPED)] },
  ],
  [
    'a group’s binding separates',
    true,
    OPEN,
    { bindings: [binding({ peer: { kind: 'group', id: '*' } }, SCOPED)] },
  ],
])('where %s: %s', (_, expected, feishu, rest) => {
  expect(sharesHistory({ channels: { feishu }, ...rest }, [])).toBe(expected);
});

it('counts the people who have paired with that account, where its policy admits them', () => {
  const shares = (feishu, account) => sharesHistory({ channels: { feishu } }, [{ account, id: 'ou_b' }]);
  expect(shares({ allowFrom: ['ou_a'] }, 'default')).toBe(true);
  expect(shares({ allowFrom: ['ou_b'] }, 'default')).toBe(false);
  expect(shares({ allowFrom: ['ou_a'] }, 'sales')).toBe(false);
  expect(shares({ allowFrom: ['ou_a'], dmPolicy: 'allowlist' }, 'default')).toBe(false);
});
