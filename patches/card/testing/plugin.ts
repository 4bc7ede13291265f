// The least of a Feishu plugin that the payload can wrap, for tests on a fake clock. e2e/gateway has the real one.
import type { FeishuStandIn } from '../../stand-in/feishu';
import type {
  AgentEvent,
  ChannelConfig,
  DeliveryInfo,
  OutboundAdapter,
  ReplyParams,
  ReplyPayload,
} from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { fields, type Fields } from '../contract/values';
import { idOfTarget } from '../host/outbound';

export type ShapeName = 'plan' | 'dispatcher';

export interface Hooks {
  deliver(payload: ReplyPayload, info: DeliveryInfo): unknown;
  onReplyStart?: () => unknown;
  onIdle?(): unknown;
  onSkip?(payload: ReplyPayload, info: DeliveryInfo & { reason: string }): unknown;
}

interface SdkRequest {
  method: string;
  url: string;
  params?: Record<string, string>;
  data?: Fields;
  validateStatus?: (status: number) => boolean;
  $return_headers?: boolean;
}

export class FakePlugin {
  readonly listeners = new Set<(event: AgentEvent) => void>();
  /** What reached the plugin's own `deliver`, and with which `renderMode`. */
  readonly delivered: (ReplyPayload & DeliveryInfo & { renderMode?: string })[] = [];
  /** The last chat in which it would have shown the typing reaction. */
  typedIn?: string;
  readonly seam: Seam;
  readonly outbound: OutboundAdapter = {
    sendPayload: ({ to, payload }) => this.post(idOfTarget(to), payload),
  };
  private readonly interceptors: ((request: object) => object)[] = [];
  private token = '';

  constructor(
    private readonly feishu: FeishuStandIn,
    shape: ShapeName,
    stateDir: string,
  ) {
    const runtime = {
      config: { current: () => ({}) },
      state: { resolveStateDir: () => stateDir },
      events: {
        onAgentEvent: (listener: (event: AgentEvent) => void) => {
          this.listeners.add(listener);
          return () => void this.listeners.delete(listener);
        },
      },
      channel: {
        outbound: { loadAdapter: () => Promise.resolve(this.outbound) },
        reply: {
          createReplyDispatcherWithTyping: (hooks: Hooks) => ({ dispatcher: hooks, replyOptions: {} }),
        },
      },
    };
    const plan = (params: ReplyParams) => {
      const { hooks, ...rest } = this.parts(params);
      const { onReplyStart, ...delivery } = hooks;
      return { ...rest, dispatcherOptions: { onReplyStart }, delivery };
    };
    const dispatcher = (params: ReplyParams) => {
      const { hooks, ...rest } = this.parts(params);
      return { ...runtime.channel.reply.createReplyDispatcherWithTyping(hooks), ...rest };
    };
    const client = {
      request: (options: object) => this.request(options as SdkRequest),
      cache: { set: () => (this.token = '') },
    };
    this.seam = {
      createFeishuReplyDispatcher: { plan, dispatcher }[shape],
      getFeishuRuntime: () => runtime,
      resolveFeishuRuntimeAccount: (params) => ({
        accountId: 'default',
        appId: 'cli_test',
        config: configOf(params),
      }),
      createFeishuClient: () => client,
      resolveReceiveIdType: () => 'chat_id',
      resolveCardNote: (agentId) => `Agent: ${agentId}`,
      sendMediaFeishu: (params) => this.sendFile(fields(params)),
      Lark: {
        CTenantAccessToken: Symbol('token'),
        defaultHttpInstance: { interceptors: { request: { use: (see) => this.interceptors.push(see) } } },
      },
    };
  }

  private parts(params: ReplyParams) {
    const { renderMode } = configOf(params) ?? {};
    const preview = renderMode === 'raw' ? undefined : () => false;
    const hooks: Hooks = {
      onReplyStart: () => void (this.typedIn = params.chatId),
      deliver: async (payload, info) => {
        this.delivered.push({ ...payload, ...info, renderMode });
        await this.post(params.chatId, payload);
      },
    };
    return {
      hooks,
      replyOptions: { onPartialReply: preview, onReasoningStream: preview },
      ensureNoVisibleReplyFallback: () => true,
    };
  }

  private post(chatId: string, payload: ReplyPayload): Promise<Fields> {
    const text = payload.text ?? payload.mediaUrl ?? '';
    return this.send(chatId, 'post', { zh_cn: { content: [[{ tag: 'md', text }]] } });
  }

  private async sendFile({ to, fileName, mediaBuffer }: Fields): Promise<void> {
    const data = { file_type: 'stream', file_name: fileName, file: String(mediaBuffer) };
    const uploaded = await this.mustSucceed({ method: 'POST', url: '/open-apis/im/v1/files', data });
    await this.send(String(to), 'file', fields(uploaded.data));
  }

  private send(chatId: string, type: string, content: object): Promise<Fields> {
    return this.mustSucceed({
      method: 'POST',
      url: '/open-apis/im/v1/messages',
      params: { receive_id_type: 'chat_id' },
      data: { receive_id: chatId, msg_type: type, content: JSON.stringify(content) },
    });
  }

  private async mustSucceed(request: SdkRequest): Promise<Fields> {
    const body = fields(await this.request(request));
    if (body.code !== 0) throw new Error(`Feishu send failed: code ${String(body.code)}`);
    return body;
  }

  /** As the Lark SDK does it: a cached token, interceptors, and a throw for a status that is not accepted. */
  private async request(request: SdkRequest): Promise<unknown> {
    this.token ||= this.feishu.token('cli_test');
    for (const see of this.interceptors) see(request);
    const { status, headers, body } = await this.feishu.handle({
      method: request.method,
      url: `${request.url}?${new URLSearchParams(request.params).toString()}`,
      headers: { authorization: `Bearer ${this.token}` },
      body: request.data,
    });
    if (!(request.validateStatus?.(status) ?? status < 300)) {
      throw Object.assign(new Error(`Status ${status}`), { response: { status, headers, data: body } });
    }
    return request.$return_headers ? { data: body, headers } : body;
  }
}

const configOf = ({ cfg }: Pick<ReplyParams, 'cfg'>): ChannelConfig | undefined => cfg.channels?.feishu;
