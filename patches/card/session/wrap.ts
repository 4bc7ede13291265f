// Puts the payload together: the plugin's factory of dispatchers in, ours out.
import type { Config, FileSdk, ReplyParams, Sdk, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { describeFault } from '../feishu/journal';
import { placeOfReplies } from '../host/clicks';
import { admit, type Verdict } from '../host/gate';
import { shapeOf, type Interceptor, type Shape } from '../host/shapes';
import { HostSignals } from '../host/signals';
import { Store } from '../host/store';
import { ChatChannels } from './channels';
import { createContext, type Gateway, type JobRequest } from './context';
import { Dispatch, type Participant } from './dispatch';
import { Inbound } from './inbound';
import { JobRegistry } from './jobs';
import { SampleClicks } from './sample-click';
import { Undecided } from './undecided';

/** With `renderMode: raw` every build sends plain messages and opens no card. */
function withoutCards(cfg: Config): Config {
  const feishu = cfg.channels?.feishu ?? {};
  const accounts = Object.entries(feishu.accounts ?? {}).map(
    ([id, account]) => [id, { ...account, renderMode: 'raw' }] as const,
  );
  const raw = {
    ...feishu,
    renderMode: 'raw',
    ...(feishu.accounts && { accounts: Object.fromEntries(accounts) }),
  };
  return { ...cfg, channels: { ...cfg.channels, feishu: raw } };
}

export class Wrapper {
  readonly store: Store;
  readonly inbound: Inbound;
  private readonly shape: Shape;
  private readonly gateway: Gateway;
  private readonly jobs = new JobRegistry();

  /** `sdk` is filled in as its modules load. */
  constructor(
    private readonly seam: Seam,
    private readonly sdk: Sdk,
    loadFileSdk = (): Promise<Partial<FileSdk>> => Promise.resolve({}),
  ) {
    this.shape = shapeOf(seam.createFeishuReplyDispatcher, seam.getFeishuRuntime);
    this.store = new Store(() => seam.getFeishuRuntime().state.resolveStateDir(process.env));
    const plainReply = (params: ReplyParams) => this.plainReply(params);
    const channels = new ChatChannels(seam, this.store, { sdk, plainReply });
    this.inbound = new Inbound(seam, this.jobs, new SampleClicks(this.store, channels));
    const signals = new HostSignals((missing) => this.store.recordMissing(missing));
    this.gateway = { seam, sdk, channels, signals, loadFileSdk, plainReply };
  }

  /** The modules of `sdk` have loaded, or cannot. */
  loaded(): void {
    this.store.recordLoad();
    this.gateway.channels.recover();
  }

  /** Takes the place of `createFeishuReplyDispatcher`. */
  readonly create = (params: ReplyParams): unknown => {
    try {
      return this.shape.build(
        params,
        (stock) => this.inbound.clickReplies(stock) ?? this.engage(params, stock),
      );
    } catch (error) {
      params.runtime.error?.(`feishu-patch: this turn is left to the plugin (${describeFault(error)})`);
      return this.seam.createFeishuReplyDispatcher(params);
    }
  };

  private engage(params: ReplyParams, stock: StockReply): Interceptor | undefined {
    const { seam, sdk, shape, store, inbound, jobs } = this;
    const account = seam.resolveFeishuRuntimeAccount({ cfg: params.cfg, accountId: params.accountId });
    // Before the gate: settings that a removal has just deleted must not be taken for the defaults.
    const settings = store.settings();
    const askGate = () =>
      admit({
        params,
        stock,
        sdk,
        isDismissed: store.isDismissed(),
        checksHooks: shape.checksHooks,
        renderMode: account.config?.renderMode,
      });
    const verdict = askGate();
    if (!(verdict instanceof Promise) && verdict.reason)
      return void store.recordSkip(account.accountId, verdict.reason);

    // From 2026.9 the plugin finds its runtime only in the async context of its own calls, which the bus's events lack.
    const inScope = process.getBuiltinModule('node:async_hooks').AsyncLocalStorage.snapshot();
    const { incoming } = inbound;
    const takesClicks = incoming && inbound.takesClicks && !incoming.message.isBroadcast;
    const request: JobRequest = {
      params,
      account,
      settings,
      asker: incoming?.sender,
      stock,
      plain: this.plainReply(params),
      place: takesClicks ? placeOfReplies(incoming.message, params) : undefined,
      isOneOfSeveral: false,
    };
    const createJob = (participant?: Participant) => {
      const own = participant ? this.requestTo(participant, request) : request;
      return jobs.create(createContext(this.gateway, own), seam.getFeishuRuntime());
    };
    const dispatch = new Dispatch({
      stock,
      plain: request.plain,
      jobs,
      incoming,
      participant: () => sdk.getGroupThreadDeliverySession?.(),
      createJob: (participant) => inScope(createJob, participant),
    });
    const follow = (known: Verdict) => {
      if (known.reason) store.recordSkip(account.accountId, known.reason);
      else dispatch.admit(known);
      if (incoming && !known.reason) incoming.dispatch = dispatch;
      return !known.reason;
    };
    const gate = verdict instanceof Promise ? verdict.then(follow) : void follow(verdict);
    const interceptor = gate
      ? new Undecided(dispatch, stock, gate, (error) => dispatch.onFault(error))
      : dispatch;
    const askGateAgain = async () => {
      if (incoming?.dispatch && (await askGate()).reason) await dispatch.withdraw();
    };
    if (incoming) Object.assign(incoming, { interceptor, gate, askGateAgain });
    return interceptor;
  }

  /** With a dispatcher of its own, since the plugin's keeps one model's name and drops a reply that repeats another. */
  private requestTo(participant: Participant, request: JobRequest): JobRequest {
    const identity = this.seam.resolveAgentOutboundIdentity?.(request.params.cfg, participant.agentId);
    const params = { ...request.params, ...participant, identity };
    // Nothing tells this dispatcher when the turn is over, so it must not stream.
    const plain = this.plainReply(params);
    return { ...request, params, stock: plain, plain, place: undefined, isOneOfSeveral: true };
  }

  private plainReply(params: ReplyParams): StockReply {
    return this.shape.read({ ...params, cfg: withoutCards(params.cfg) });
  }
}
