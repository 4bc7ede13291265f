// The seam: every name that the payload takes from the bundle it is appended to.
// Each is a way for a future build to break, so keep the list short.
import type {
  InboundHandler,
  IngressFactory,
  IngressInspector,
  QueueFactory,
  Account,
  Config,
  AgentIdentity,
  LarkClient,
  PluginRuntime,
  ReplyParams,
} from './host-types';

export interface RequiredSeam {
  createFeishuReplyDispatcher: (params: ReplyParams) => unknown;
  getFeishuRuntime: () => PluginRuntime;
  resolveFeishuRuntimeAccount: (params: { cfg: Config; accountId?: string }) => Account;
  createFeishuClient: (account: Account) => LarkClient;
  resolveReceiveIdType: (target: string) => string;
}

/** The card works without these, and loses only what each comment names. */
export interface OptionalSeam {
  /** The header. */
  resolveCardHeader: (
    agentId: string,
    identity?: AgentIdentity,
  ) => { title: string; template?: string } | undefined;
  /** The header's colour. */
  resolveFeishuCardTemplate: (theme?: string) => string | undefined;
  /** The footer. */
  resolveCardNote: (agentId: string, identity: AgentIdentity | undefined, model: object) => string;
  /** The configured name of a background task's agent. */
  resolveAgentOutboundIdentity: (cfg: Config, agentId: string) => AgentIdentity | undefined;
  /** A second check for reasoning tags in a draft, after the core's own. */
  stripReasoningTagsFromText: (text: string, options: { mode: 'strict'; trim: 'both' }) => string;
  /** The file that follows a very long answer: the rest goes as normal messages instead. */
  sendMediaFeishu: (params: object) => Promise<unknown>;
  /** Knowing who asked, every button, and hearing people during a job. The payload assigns to it and the next four. */
  handleFeishuMessage: InboundHandler;
  /** Every button. */
  handleFeishuCardAction: InboundHandler;
  /** Hearing people during a job. */
  createSequentialQueue: QueueFactory;
  /** Hearing them while another message waits. These two are in builds from 2026.9, which alone need them. */
  createFeishuDurableIngress: IngressFactory;
  inspectFeishuIngressEnvelope: IngressInspector;
  /** Letting a bare word for stop past what waits, as `/stop` is. */
  isAbortRequestText: (text: string) => boolean;
  /** Refreshing a revoked token, counting the plugin's own calls, and repeating its sends safely. */
  Lark: {
    CTenantAccessToken?: symbol;
    defaultHttpInstance?: {
      interceptors: {
        request: { use(see: (request: object) => object, onError: undefined, options: object): unknown };
      };
    };
  };
}

export type Seam = RequiredSeam & Partial<OptionalSeam>;

export const SEAM = {
  /** The payload assigns to this one, so it must be a top-level function declaration. */
  factory: 'createFeishuReplyDispatcher',
  /** These may be declared or imported at the top level in any way. */
  required: ['getFeishuRuntime', 'resolveFeishuRuntimeAccount', 'createFeishuClient', 'resolveReceiveIdType'],
  optional: [
    'resolveCardHeader',
    'resolveFeishuCardTemplate',
    'resolveCardNote',
    'resolveAgentOutboundIdentity',
    'stripReasoningTagsFromText',
    'sendMediaFeishu',
    'handleFeishuMessage',
    'handleFeishuCardAction',
    'createSequentialQueue',
    'createFeishuDurableIngress',
    'inspectFeishuIngressEnvelope',
    'isAbortRequestText',
    'Lark',
  ],
} as const satisfies {
  factory: keyof RequiredSeam;
  required: readonly (keyof RequiredSeam)[];
  optional: readonly (keyof OptionalSeam)[];
};
