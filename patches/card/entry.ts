// The payload's only contact with the bundle that it is appended to. If anything here throws, the plugin runs unpatched.
import type { FileSdk, InboundHandler, Sdk } from './contract/host-types';
import { describeFault } from './feishu/journal';
import type { OptionalSeam, RequiredSeam, Seam } from './contract/seam';
import { Wrapper } from './session/wrap';

declare let createFeishuReplyDispatcher: RequiredSeam['createFeishuReplyDispatcher'];
declare const getFeishuRuntime: Seam['getFeishuRuntime'];
declare const resolveFeishuRuntimeAccount: Seam['resolveFeishuRuntimeAccount'];
declare const createFeishuClient: Seam['createFeishuClient'];
declare const resolveReceiveIdType: Seam['resolveReceiveIdType'];
declare const resolveCardHeader: Seam['resolveCardHeader'];
declare const resolveFeishuCardTemplate: Seam['resolveFeishuCardTemplate'];
declare const resolveCardNote: Seam['resolveCardNote'];
declare const resolveAgentOutboundIdentity: Seam['resolveAgentOutboundIdentity'];
declare const stripReasoningTagsFromText: Seam['stripReasoningTagsFromText'];
declare const sendMediaFeishu: Seam['sendMediaFeishu'];
declare let handleFeishuMessage: InboundHandler;
declare let handleFeishuCardAction: InboundHandler;
declare let createSequentialQueue: OptionalSeam['createSequentialQueue'];
declare let createFeishuDurableIngress: OptionalSeam['createFeishuDurableIngress'];
declare let inspectFeishuIngressEnvelope: OptionalSeam['inspectFeishuIngressEnvelope'];
declare const isAbortRequestText: Seam['isAbortRequestText'];
declare const Lark: Seam['Lark'];

const SDK_MODULES = [
  'openclaw/plugin-sdk/plugin-runtime',
  'openclaw/plugin-sdk/session-store-runtime',
  'openclaw/plugin-sdk/channel-inbound',
  'openclaw/plugin-sdk/command-auth-native',
];
const FILE_SDK_MODULES = [
  'openclaw/plugin-sdk/sandbox',
  'openclaw/plugin-sdk/channel-policy',
  'openclaw/plugin-sdk/agent-workspace-runtime',
];

/** Adds each module's exports to `sdk` as it loads. One that this host lacks adds nothing. */
async function importInto<T extends object>(sdk: T, modules: string[]): Promise<T> {
  await Promise.allSettled(modules.map(async (name) => Object.assign(sdk, (await import(name)) as T)));
  return sdk;
}

/** Reading a name that the bundle does not have throws, and so does assigning to a constant. */
function optional<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

try {
  const sdk: Sdk = {};
  const wrapper = new Wrapper(
    {
      createFeishuReplyDispatcher,
      getFeishuRuntime,
      resolveFeishuRuntimeAccount,
      createFeishuClient,
      resolveReceiveIdType,
      resolveCardHeader: optional(() => resolveCardHeader),
      resolveFeishuCardTemplate: optional(() => resolveFeishuCardTemplate),
      resolveCardNote: optional(() => resolveCardNote),
      resolveAgentOutboundIdentity: optional(() => resolveAgentOutboundIdentity),
      stripReasoningTagsFromText: optional(() => stripReasoningTagsFromText),
      sendMediaFeishu: optional(() => sendMediaFeishu),
      isAbortRequestText: optional(() => isAbortRequestText),
      Lark: optional(() => Lark),
    },
    sdk,
    () => importInto<Partial<FileSdk>>({}, FILE_SDK_MODULES),
  );
  createFeishuReplyDispatcher = wrapper.create;
  const { inbound } = wrapper;
  const openQueue = (accountId: string) =>
    optional(() => getFeishuRuntime().state.openChannelIngressQueue?.({ accountId }));
  optional(() => (handleFeishuMessage = inbound.messages(handleFeishuMessage)));
  optional(() => (handleFeishuCardAction = inbound.clicks(handleFeishuCardAction)));
  optional(() => (createSequentialQueue = inbound.pluginQueue.wrap(createSequentialQueue)));
  optional(() => (inspectFeishuIngressEnvelope = inbound.lanes.inspector(inspectFeishuIngressEnvelope)));
  optional(() => (createFeishuDurableIngress = inbound.lanes.ingress(createFeishuDurableIngress, openQueue)));
  void importInto(sdk, SDK_MODULES).then(() => wrapper.loaded());
} catch (error) {
  console.error(`feishu-patch: not loaded, the plugin runs unpatched (${describeFault(error)})`);
}
