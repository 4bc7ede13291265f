// What a turn needs to reach its chat, and what the turns of one gateway share for that.
import type { Account, Config, ReplyParams, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { Api, type Connection } from '../feishu/api';
import { CardEntity } from '../feishu/card-entity';
import type { CardChannel } from '../feishu/card-opener';
import { Chat, routeOf } from '../feishu/chat';
import { Backlog, DeliveryQueue } from '../feishu/delivery-queue';
import { Journal, type AccountState } from '../feishu/journal';
import { Outbox, Undelivered, type PlainSenders } from '../feishu/outbox';
import { AppLoad } from '../feishu/pacing';
import { StockCalls } from '../feishu/stock-calls';
import { closeStray } from '../feishu/strays';
import type { Store } from '../host/store';
import { interruptedStatus, type Look } from '../view/layout';
import { CARD_WORDS } from '../view/words';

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
}

function lookUp<T>(map: Map<string, T>, key: string, make: () => T): T {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as T;
}

export class ChatChannels {
  readonly stockCalls: StockCalls;
  private readonly backlog = new Backlog();
  private readonly accounts = new Map<string, AccountState>();
  private readonly loads = new Map<string, AppLoad>();
  /** The accounts whose stray cards are being closed. */
  private readonly sweeping = new Set<string>();

  constructor(
    private readonly seam: Seam,
    private readonly store: Store,
  ) {
    this.stockCalls = new StockCalls(seam.Lark);
  }

  /** To be called in the async context of the inbound message. Each line that it makes counts its own calls. */
  to(turn: Addressee, settings: Look['settings']): (isTask: boolean) => ChatChannel {
    const { params, account } = turn;
    const connection = this.connect(account);
    const route = routeOf(params);
    const receiveIdType = this.seam.resolveReceiveIdType(route.to);
    const ledger = this.store.openCards.ledger(account.accountId);
    return (isTask) => {
      const journal = new Journal(
        this.stateOf(account.accountId),
        {
          log: (line) => params.runtime.log?.(line),
          error: (line) => params.runtime.error?.(line),
          recordTurn: (report) => {
            this.store.recordTurn(report);
            // Cards work again, so those that were given up on can be closed.
            if (report.delivery === 'card') this.closeStrays(params.cfg, account.accountId, true);
          },
        },
        isTask,
      );
      const api = new Api(connection, journal);
      const chat = new Chat(api, route, receiveIdType);
      const channel = { api, journal, chat, ledger, queue: this.queue(journal), pace: settings.pace };
      const senders = this.senders(turn, journal, CARD_WORDS[settings.language].fileName);
      return { ...channel, outbox: new Outbox(channel, senders) };
    };
  }

  /** Closes, as interrupted, the cards that an earlier run of the gateway left open. Never throws. */
  recover(): void {
    const strays = this.store.openCards.strays({ isServing: false });
    for (const accountId of new Set(strays.map(({ account }) => account)))
      this.closeStrays(undefined, accountId, false);
  }

  private closeStrays(known: Config | undefined, accountId: string, isServing: boolean): void {
    const { seam, store } = this;
    const strays = store.openCards.strays({ isServing }).filter(({ account }) => account === accountId);
    if (strays.length === 0 || this.sweeping.has(accountId)) return;
    const journal = new Journal(
      this.stateOf(accountId),
      { error: (line) => console.error(line), recordTurn: ({ counts }) => store.recordUsage(counts) },
      true,
    );
    const queue = this.queue(journal);
    const closeAll = async () => {
      const cfg = known ?? seam.getFeishuRuntime().config?.current?.();
      if (!cfg) return;
      const api = new Api(this.connect(seam.resolveFeishuRuntimeAccount({ cfg, accountId })), journal);
      const status = interruptedStatus(store.settings().language);
      for (const card of strays) {
        const entity = new CardEntity(api, store.openCards.ledger(accountId), card);
        const result = await queue.persist(
          async () => (await closeStray(entity, status)) ?? { ok: true as const },
        );
        if (!result.ok) return journal.refused('an interrupted card cannot be closed yet', result);
      }
    };
    this.sweeping.add(accountId);
    void queue.enqueue(async () => {
      await closeAll().catch((error: unknown) => journal.fault(error));
      this.sweeping.delete(accountId);
      journal.report();
    });
  }

  private stateOf(id: string): AccountState {
    return lookUp(this.accounts, id, () => ({ id }));
  }

  private queue(journal: Journal): DeliveryQueue {
    return new DeliveryQueue(this.backlog, (error) => error instanceof Undelivered || journal.fault(error));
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
}
