// What a turn needs to reach its chat, and what the turns of one gateway share for that.
import type { Account, Config, ReplyParams, Sdk, StockReply } from '../contract/host-types';
import type { OwedAddress } from '../contract/owed';
import type { Seam } from '../contract/seam';
import type { CardSettings } from '../contract/settings';
import { Api, type Connection } from '../feishu/api';
import type { CardChannel } from '../feishu/card-opener';
import { Chat, routeOf } from '../feishu/chat';
import { Backlog, DeliveryQueue, type QueueOptions } from '../feishu/delivery-queue';
import { Journal, type AccountState, type JournalKind } from '../feishu/journal';
import { Outbox, Undelivered, type PlainSenders } from '../feishu/outbox';
import { AppLoad } from '../feishu/pacing';
import { StockCalls } from '../feishu/stock-calls';
import type { Store } from '../host/store';
import { CARD_WORDS } from '../view/words';
import { Recovery } from './recovery';

/** Half the plugin's own: while one write hangs, the answer waits behind it. */
const TIMEOUT_MS = 15_000;
const STOCK_CHUNK_CHARS = 4000;

export interface ChatChannel extends CardChannel {
  outbox: Outbox;
}

export interface Addressee {
  params: ReplyParams;
  account: Account;
  /** The plugin's dispatcher with streaming off. */
  plain: StockReply;
  asker?: string;
}

/** What it takes to reach a chat from which no message has come. */
export interface ChannelHost {
  sdk: Sdk;
  plainReply(params: ReplyParams): StockReply;
}

function lookUp<T>(map: Map<string, T>, key: string, make: () => T): T {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as T;
}

function addressOf({ params, account, asker }: Addressee): OwedAddress {
  const { agentId, sessionKey, chatId, sendTarget, rootId } = params;
  const { replyToMessageId, skipReplyToInMessages, replyInThread, threadReply } = params;
  return {
    accountId: account.accountId,
    agentId,
    sessionKey,
    chatId,
    sendTarget,
    replyToMessageId,
    skipReplyToInMessages,
    replyInThread,
    threadReply,
    rootId,
    asker,
  };
}

export class ChatChannels {
  readonly stockCalls: StockCalls;
  private readonly backlog = new Backlog();
  private readonly accounts = new Map<string, AccountState>();
  private readonly loads = new Map<string, AppLoad>();
  private readonly recovery: Recovery;

  constructor(
    private readonly seam: Seam,
    private readonly store: Store,
    private readonly host: ChannelHost,
  ) {
    this.stockCalls = new StockCalls(seam.Lark);
    this.recovery = new Recovery(this, store, host.sdk);
  }

  /** To be called in the async context of the inbound message. Each channel that it makes counts its own calls. */
  to(turn: Addressee, settings: CardSettings): (isTask: boolean) => ChatChannel {
    const { store } = this;
    const { params, account } = turn;
    const { agentId, sessionKey, replyToMessageId: messageId } = params;
    this.recovery.resumedJobs.noteDispatch(messageId);
    const connection = this.connect(account);
    return (isTask) => {
      const journal = new Journal(
        this.stateOf(account.accountId),
        {
          log: (line) => params.runtime.log?.(line),
          error: (line) => params.runtime.error?.(line),
          recordUsage: (counts) => store.recordUsage(counts),
          recordTurn: (report) => {
            store.recordTurn(report);
            // Cards work again, so what was given up on can be finished.
            if (report.delivery === 'card')
              this.recovery.run({ accountId: account.accountId, cfg: params.cfg });
          },
        },
        isTask ? 'task' : 'turn',
      );
      const job = sessionKey && !isTask ? { agentId, sessionKey, messageId } : undefined;
      return this.channel(turn, settings, {
        api: new Api(connection, journal),
        journal,
        queue: this.queue(journal, { newSlot: store.owed.slotsFor(addressOf(turn)) }),
        ledger: store.openCards.ledger(account.accountId, job),
      });
    };
  }

  /** Delivers what an earlier load still owed, and closes the cards that it left open. Never throws. */
  recover(): void {
    this.recovery.run();
  }

  /** The config as it is now. Throws while the plugin has no runtime. */
  currentConfig(): Config | undefined {
    return this.seam.getFeishuRuntime().config?.current?.();
  }

  /** For work that no message has set off. */
  backgroundJournal(accountId: string, kind: JournalKind): Journal {
    const { store } = this;
    const sinks = {
      error: (line: string) => console.error(line),
      recordUsage: store.recordUsage.bind(store),
    };
    return new Journal(
      this.stateOf(accountId),
      { ...sinks, recordTurn: ({ counts }) => store.recordUsage(counts) },
      kind,
    );
  }

  apiFor(cfg: Config, accountId: string, journal: Journal): Api {
    return new Api(this.connect(this.seam.resolveFeishuRuntimeAccount({ cfg, accountId })), journal);
  }

  /** The channel of a turn that is over, for what it still owes. */
  reopen(params: ReplyParams, settings: CardSettings, journal: Journal, queue: DeliveryQueue): ChatChannel {
    const account = this.seam.resolveFeishuRuntimeAccount(params);
    return this.channel({ params, account, plain: this.host.plainReply(params) }, settings, {
      api: new Api(this.connect(account), journal),
      journal,
      queue,
      ledger: this.store.openCards.ledger(account.accountId),
    });
  }

  queue(journal: Journal, options: Pick<QueueOptions, 'newSlot' | 'patienceMs'> = {}): DeliveryQueue {
    return new DeliveryQueue(this.backlog, {
      ...options,
      onLateError: (error) => error instanceof Undelivered || journal.fault(error),
      onTransferred: () => journal.transferred(),
    });
  }

  private channel(
    turn: Addressee,
    settings: CardSettings,
    parts: Pick<CardChannel, 'api' | 'journal' | 'queue' | 'ledger'>,
  ): ChatChannel {
    const route = routeOf(turn.params);
    const chat = new Chat(parts.api, route, this.seam.resolveReceiveIdType(route.to));
    const channel = { ...parts, chat, pace: settings.pace };
    const senders = this.senders(turn, parts.journal, CARD_WORDS[settings.language].fileName);
    return { ...channel, outbox: new Outbox(channel, senders) };
  }

  private stateOf(id: string): AccountState {
    return lookUp(this.accounts, id, () => ({ id }));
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

  private senders({ params, account, plain }: Addressee, journal: Journal, fileName: string): PlainSenders {
    const { sendMediaFeishu } = this.seam;
    const { cfg, accountId } = params;
    return {
      chars: account.config?.textChunkLimit ?? STOCK_CHUNK_CHARS,
      // Only a final carries the turn's mentions, and the plugin drops a final that repeats an earlier one.
      text: (text, isFirst) => plain.deliver({ text }, { kind: isFirst ? 'final' : 'tool' }),
      file:
        sendMediaFeishu &&
        ((text) =>
          sendMediaFeishu({ ...routeOf(params), cfg, accountId, fileName, mediaBuffer: Buffer.from(text) })),
      attachment: (payload, info) => plain.deliver(payload, info),
      within: (attempt, send) => this.stockCalls.within({ journal, attempt }, send),
      isUnloaded: () => this.isUnloaded(),
    };
  }

  private isUnloaded(): boolean {
    try {
      this.currentConfig();
      return false;
    } catch {
      return true;
    }
  }
}
