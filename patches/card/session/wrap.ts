// Puts the payload together: the plugin's factory of dispatchers in, ours out.
import { Api, type Connection } from '../feishu/api';
import { Chat, routeOf } from '../feishu/chat';
import type { Spawned } from '../host/events';
import { clickReachesSession } from '../host/clicks';
import { admit, isGroupChat, type Verdict } from '../host/gate';
import { secretsOf } from '../host/secrets';
import { readUsage } from '../host/session-entry';
import type { CardSettings } from '../contract/settings';
import { Inbound } from './inbound';
import { Undecided } from './undecided';
import type { Account, Config, EventBus, ReplyParams, Sdk, StockReply } from '../contract/host-types';
import { describeFault, Journal, type AccountState } from '../feishu/journal';
import { taskHeader, type Look } from '../view/layout';
import { AppLoad } from '../feishu/pacing';
import { Outbox, type PlainSenders } from '../feishu/outbox';
import { Reply } from './reply';
import type { Seam } from '../contract/seam';
import { shapeOf, type Interceptor, type Shape } from '../host/shapes';
import { StockCalls } from '../feishu/stock-calls';
import { Store } from '../host/store';
import { safeLine } from '../model/tools';
import type { Stage } from './turn-card';
import { CARD_WORDS } from '../view/words';

/** Half the plugin's own: while one write hangs, the answer waits behind it. */
const TIMEOUT_MS = 15_000;
const STOCK_CHUNK_CHARS = 4000;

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

function lookUp<T>(map: Map<string, T>, key: string, make: () => T): T {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as T;
}

/** All that is known of a turn once it is to get a card. */
interface Admitted {
  /** As they were when the turn began. They hold for its background tasks too. */
  settings: CardSettings;
  isGroup: boolean;
  asker?: string;
  params: ReplyParams;
  account: Account;
  state: AccountState;
  stock: StockReply;
  plain: StockReply;
}

export class Wrapper {
  readonly store: Store;
  readonly inbound = new Inbound();
  private readonly shape: Shape;
  private readonly stockCalls: StockCalls;
  private readonly accounts = new Map<string, AccountState>();
  private readonly loads = new Map<string, AppLoad>();

  /** `sdk` is filled in as its modules load. */
  constructor(
    private readonly seam: Seam,
    private readonly sdk: Sdk,
  ) {
    this.shape = shapeOf(seam.createFeishuReplyDispatcher, seam.getFeishuRuntime);
    this.stockCalls = new StockCalls(seam.Lark);
    this.store = new Store(() => seam.getFeishuRuntime().state.resolveStateDir(process.env));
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
    const state = lookUp(this.accounts, id, () => ({ id, pausedUntil: 0 }));
    if (Date.now() < state.pausedUntil) return undefined;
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
    const stageFor = this.stages({
      settings,
      isGroup: isGroupChat(params),
      asker,
      params,
      account,
      state,
      stock,
      plain,
    });
    const stage = stageFor();
    const { events } = seam.getFeishuRuntime();
    const reply = new Reply({
      ...{ stock, plain, stage, stageFor },
      bus: events?.onAgentEvent ? (events as EventBus) : undefined,
      opensAtOnce: () => opensAtOnce,
      stopTicket: () => (mayStop ? inbound.ticketFor(params, asker) : undefined),
      readUsage: settings.footer === 'usage' ? () => readUsage(params, sdk) : undefined,
      counted: (call) => this.stockCalls.within({ journal: stage.journal }, call),
    });
    if (!(verdict instanceof Promise)) return reply;
    return new Undecided(reply, stock, verdict.then(isOurs), (error) => stage.journal.fault(error));
  }

  private stages(turn: Admitted): (task?: Spawned) => Stage {
    const { seam, store } = this;
    const { params, account, state, settings, isGroup, asker } = turn;
    const connection = this.connect(account);
    const route = routeOf(params);
    const receiveIdType = seam.resolveReceiveIdType(route.to);
    const secrets = secretsOf(params.cfg, account, process.env);
    const common: Look = { settings, isGroup, asker, secrets, pageChars: account.config?.textChunkLimit };
    return (task) => {
      const journal = new Journal(state, {
        log: (line) => params.runtime.log?.(line),
        error: (line) => params.runtime.error?.(line),
        recordTurn: store.recordTurn.bind(store),
      });
      const api = new Api(connection, journal);
      const line = { api, journal, chat: new Chat(api, route, receiveIdType) };
      const header = task
        ? taskHeader(safeLine(this.taskName(params, task), 40, secrets), common.settings)
        : this.header(params);
      const note = () => {
        const model = turn.stock.responsePrefixContextProvider?.() ?? {};
        return seam.resolveCardNote?.(params.agentId, params.identity, model);
      };
      return {
        ...line,
        outbox: new Outbox(line, this.senders(turn, journal, CARD_WORDS[common.settings.language].fileName)),
        look: { ...common, header },
        note: task ? () => undefined : note,
        clean: (draft) => seam.stripReasoningTagsFromText?.(draft, { mode: 'strict', trim: 'both' }) ?? draft,
      };
    };
  }

  private connect(account: Account): Connection {
    const client = this.seam.createFeishuClient(account);
    const tokenKey = this.seam.Lark?.CTenantAccessToken;
    return {
      client,
      load: lookUp(this.loads, account.appId ?? account.accountId, () => new AppLoad()),
      timeoutMs: account.config?.httpTimeoutMs ?? TIMEOUT_MS,
      inContext: process.getBuiltinModule('node:async_hooks').AsyncLocalStorage.snapshot(),
      async forgetToken() {
        if (tokenKey) await client.cache?.set(tokenKey, '', 1, { namespace: account.appId });
      },
    };
  }

  private senders({ params, account, plain }: Admitted, journal: Journal, fileName: string): PlainSenders {
    const { sendMediaFeishu } = this.seam;
    const { cfg, accountId } = params;
    return {
      chars: account.config?.textChunkLimit ?? STOCK_CHUNK_CHARS,
      // Only a final carries the turn's mentions, and the plugin drops a final that repeats an earlier one.
      text: async (text, isFirst, uuids) =>
        await this.stockCalls.within({ journal, uuids }, () =>
          plain.deliver({ text }, { kind: isFirst ? 'final' : 'tool' }),
        ),
      file:
        sendMediaFeishu &&
        (async (text, uuids) =>
          await this.stockCalls.within({ journal, uuids }, () =>
            sendMediaFeishu({ ...routeOf(params), cfg, accountId, fileName, mediaBuffer: Buffer.from(text) }),
          )),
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
