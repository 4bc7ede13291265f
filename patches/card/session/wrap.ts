// Puts the payload together: the plugin's factory of dispatchers in, ours out.
import type { Spawned } from '../host/spawns';
import { clickReachesSession } from '../host/clicks';
import { admit, isGroupChat, type Verdict } from '../host/gate';
import { credentialsOf, secretsOf } from '../host/secrets';
import { readUsage } from '../host/session-entry';
import type { CardSettings } from '../contract/settings';
import { Inbound } from './inbound';
import { Undecided } from './undecided';
import type { Config, EventBus, FileSdk, ReplyParams, Sdk, StockReply } from '../contract/host-types';
import { AnswerImages } from '../feishu/answer-images';
import { imageReader } from '../host/workspace-images';
import { describeFault } from '../feishu/journal';
import { taskHeader, type Look } from '../view/layout';
import { Reply } from './reply';
import type { Seam } from '../contract/seam';
import { shapeOf, type Interceptor, type Shape } from '../host/shapes';
import { HostSignals, TurnSignals } from '../host/signals';
import { Store } from '../host/store';
import { safeLine } from '../model/redact';
import { ChatChannels, type Addressee } from './channels';
import type { JobContext } from './context';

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

/** All that is known of a turn once it is to get a card. */
interface Admitted extends Addressee {
  /** As they were when the turn began. They hold for its background tasks too. */
  settings: CardSettings;
  isGroup: boolean;
  asker?: string;
  stock: StockReply;
}

export class Wrapper {
  readonly store: Store;
  readonly inbound = new Inbound();
  private readonly shape: Shape;
  private readonly channels: ChatChannels;
  private readonly signals = new HostSignals((missing) => this.store.recordMissing(missing));

  /** `sdk` is filled in as its modules load. */
  constructor(
    private readonly seam: Seam,
    private readonly sdk: Sdk,
    private readonly loadFileSdk = (): Promise<Partial<FileSdk>> => Promise.resolve({}),
  ) {
    this.shape = shapeOf(seam.createFeishuReplyDispatcher, seam.getFeishuRuntime);
    this.store = new Store(() => seam.getFeishuRuntime().state.resolveStateDir(process.env));
    this.channels = new ChatChannels(seam, this.store);
  }

  /** The modules of `sdk` have loaded, or cannot. */
  loaded(): void {
    this.store.recordLoad();
    this.channels.recover();
  }

  /** Takes the place of `createFeishuReplyDispatcher`. */
  readonly create = (params: ReplyParams): unknown => {
    try {
      return this.shape.build(params, (stock) => this.inbound.quietStop(stock) ?? this.engage(params, stock));
    } catch (error) {
      params.runtime.error?.(`feishu-patch: this turn is left to the plugin (${describeFault(error)})`);
      return this.seam.createFeishuReplyDispatcher(params);
    }
  };

  private engage(params: ReplyParams, stock: StockReply): Interceptor | undefined {
    const { seam, sdk, shape, store, inbound } = this;
    const account = seam.resolveFeishuRuntimeAccount({ cfg: params.cfg, accountId: params.accountId });
    const id = account.accountId;
    const { checksHooks } = shape;
    // In this order: settings that a removal has just deleted must not be taken for the defaults.
    const settings = store.settings();
    const isDismissed = store.isDismissed();
    let opensAtOnce = false;
    const isOurs = (verdict: Verdict) => {
      if (verdict.reason) store.recordSkip(id, verdict.reason);
      else opensAtOnce = verdict.opensAtOnce;
      return !verdict.reason;
    };
    const verdict = admit({
      params,
      stock,
      sdk,
      isDismissed,
      checksHooks,
      renderMode: account.config?.renderMode,
    });
    if (!(verdict instanceof Promise) && !isOurs(verdict)) return undefined;

    const { asker } = inbound;
    const mayStop =
      settings.stopButton === 'on' && asker && clickReachesSession(params, asker, shape.takesGroupClicks);
    const plain = shape.read({ ...params, cfg: withoutCards(params.cfg) });
    const contextFor = this.contexts({
      settings,
      isGroup: isGroupChat(params),
      asker,
      params,
      account,
      stock,
      plain,
    });
    const context = contextFor();
    const { events } = seam.getFeishuRuntime();
    const reply = new Reply({
      ...{ stock, plain, context, contextFor },
      bus: events?.onAgentEvent ? (events as EventBus) : undefined,
      sessionKey: params.sessionKey,
      signals: new TurnSignals(this.signals),
      opensAtOnce: () => opensAtOnce,
      stopTicket: () => (mayStop ? inbound.ticketFor(params, asker) : undefined),
      readUsage: settings.footer === 'usage' ? () => readUsage(params, sdk) : undefined,
      counted: (call) => this.channels.stockCalls.within({ journal: context.journal }, call),
    });
    if (!(verdict instanceof Promise)) return reply;
    return new Undecided(reply, stock, verdict.then(isOurs), (error) => context.journal.fault(error));
  }

  private contexts(turn: Admitted): (task?: Spawned) => JobContext {
    const { seam } = this;
    const { params, account, settings, isGroup, asker } = turn;
    const secrets = secretsOf(params.cfg, account, process.env);
    const credentials = credentialsOf(params.cfg, account, process.env);
    const common: Look = { settings, isGroup, asker, pageChars: account.config?.textChunkLimit };
    const newChannel = this.channels.to(turn, settings);
    const readImage = imageReader({
      params,
      account,
      asker,
      runtime: seam.getFeishuRuntime(),
      loadSdk: this.loadFileSdk,
    });
    return (task) => {
      const channel = newChannel(task !== undefined);
      const images = new AnswerImages(channel, readImage);
      const header = task
        ? taskHeader(safeLine(this.taskName(params, task), 40, secrets), common.settings)
        : this.header(params);
      const note = () => {
        const model = turn.stock.responsePrefixContextProvider?.() ?? {};
        return seam.resolveCardNote?.(params.agentId, params.identity, model);
      };
      return {
        ...channel,
        images,
        look: { ...common, header, imageKeys: images.keys },
        secrets,
        deliverStock: (payload, info) =>
          this.channels.stockCalls.within({ journal: channel.journal }, () =>
            turn.stock.deliver(payload, info),
          ),
        credentials,
        note: task ? () => undefined : note,
        clean: (draft) => seam.stripReasoningTagsFromText?.(draft, { mode: 'strict', trim: 'both' }) ?? draft,
      };
    };
  }

  private header({ agentId, identity }: ReplyParams): Look['header'] {
    const header = this.seam.resolveCardHeader?.(agentId, identity);
    const template = this.seam.resolveFeishuCardTemplate?.(header?.template) ?? 'blue';
    return header && { title: header.title, template };
  }

  private taskName({ cfg, agentId: parentId }: ReplyParams, { label, agentId = parentId }: Spawned): string {
    return label ?? this.seam.resolveAgentOutboundIdentity?.(cfg, agentId)?.name ?? agentId;
  }
}
