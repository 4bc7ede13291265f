// What is asked of OpenClaw, and what is made of its answers. e2e/gateway has the real calls.
import { expect, it } from 'vitest';
import { mayAttachFiles } from './file-policy';

const SDK = {
  resolveSandboxRuntimeStatus: () => ({ mode: 'off', sandboxed: false }),
  resolveToolsBySender: ({ toolsBySender, senderId }) =>
    toolsBySender[`id:${senderId}`] ?? toolsBySender['*'],
  isToolAllowed: ({ allow, deny }, tool) =>
    !deny.includes(tool) && (allow.length === 0 || allow.includes(tool)),
};
const DENY = { deny: ['read'] };

const may = (cfg, { sdk = SDK, ...more } = {}) =>
  mayAttachFiles(
    {
      params: { cfg, agentId: 'main', chatId: 'oc_1' },
      account: { accountId: 'sales' },
      asker: 'ou_1',
      ...more,
    },
    '/workspace',
    sdk,
  );
const groups = (groups) => ({ channels: { feishu: { groups } } });

it.for([
  [{}, true],
  [groups({ oc_2: { tools: DENY } }), true],
  [groups({ OC_1: { tools: DENY } }), false],
  [groups({ 'oc_1:topic:om_1': { tools: DENY } }), false],
  [groups({ oc_1: { tools: {} }, '*': { tools: DENY } }), true],
  [groups({ oc_1: {}, '*': { tools: DENY } }), false],
  [groups({ oc_1: { tools: { allow: ['exec'] } } }), false],
  [groups({ oc_1: { tools: { allow: ['exec'], alsoAllow: ['read'] } } }), true],
  [{ channels: { feishu: { accounts: { sales: { groups: { oc_1: { tools: DENY } } } } } } }, false],
  [{ tools: { toolsBySender: { 'id:ou_1': {}, '*': DENY } } }, true],
  [{ tools: { toolsBySender: { 'id:ou_2': {}, '*': DENY } } }, false],
  [{ tools: { toolsBySender: { 'name:Li': DENY } } }, false],
  [{ agents: { list: [{ id: 'Main', tools: { toolsBySender: { '*': DENY } } }] } }, false],
  [{ agents: { entries: { main: { tools: { toolsBySender: { '*': DENY } } } } } }, false],
  [{ agents: { entries: { other: { tools: { toolsBySender: { '*': DENY } } } } } }, true],
])('under %j: %s', ([cfg, isAllowed]) => expect(may(cfg)).toBe(isAllowed));

it('takes an unknown sender for any of those who have a policy', () => {
  expect(may({ tools: { toolsBySender: { 'id:ou_2': DENY } } }, { asker: undefined })).toBe(false);
});

it.for([
  ['a sandbox', { resolveSandboxRuntimeStatus: () => ({ mode: 'off', sandboxed: true }) }],
  [
    'sandboxes for other sessions',
    { resolveSandboxRuntimeStatus: () => ({ mode: 'non-main', sandboxed: false }) },
  ],
  ['an answer of another shape', { resolveSandboxRuntimeStatus: () => Promise.resolve({}) }],
  ['a workspace on another machine', { getAgentWorkspaceAccess: () => ({}) }],
  ...Object.keys(SDK).map((name) => [`no ${name}`, { [name]: undefined }]),
])('allows nothing with %s', ([, change]) => expect(may({}, { sdk: { ...SDK, ...change } })).toBe(false));
