// The payload's only contact with the bundle that it is appended to. If anything here throws, the plugin runs unpatched.
import type { InboundHandler, Sdk } from './contract/host-types';
import { describeFault } from './feishu/journal';
import type { RequiredSeam, Seam } from './contract/seam';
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
declare const Lark: Seam['Lark'];

const SDK_MODULES = ['openclaw/plugin-sdk/plugin-runtime', 'openclaw/plugin-sdk/session-store-runtime'];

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
      Lark: optional(() => Lark),
    },
    sdk,
  );
  createFeishuReplyDispatcher = wrapper.create;
  optional(() => {
    handleFeishuCardAction = wrapper.inbound.clicks(handleFeishuCardAction);
    wrapper.inbound.seesClicks = true;
  });
  optional(() => (handleFeishuMessage = wrapper.inbound.messages(handleFeishuMessage)));
  const imports = SDK_MODULES.map(async (name) => Object.assign(sdk, (await import(name)) as Sdk));
  void Promise.allSettled(imports).then(() => wrapper.loaded());
} catch (error) {
  console.error(`feishu-patch: not loaded, the plugin runs unpatched (${describeFault(error)})`);
}
