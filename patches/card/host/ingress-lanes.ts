// From 2026.9 messages come to the plugin's queue from one on disk, where a chat's lane is blocked until OpenClaw adopts
// its first message. So one that waits would keep even `/stop` out. OpenClaw can free a lane early
// (`deferredLaneOccupancy: "release"`), but the plugin does not ask it to. This has the same effect: once a lane is
// released, its later messages are reported under a new name. Nothing on disk changes, so a rollback loses none of them.
import type { IngressFactory, IngressInspector, IngressQueue, IngressRow } from '../contract/host-types';
import { fields, filled } from '../contract/values';

class AccountLanes {
  /** How often each lane has been released since it last had no claim. */
  readonly releases = new Map<string | undefined, number>();
  /** The name under which each message that is being handled was claimed. */
  readonly claimed = new Map<string, string | undefined>();

  nameOf({ laneKey }: Pick<IngressRow, 'laneKey'>): string | undefined {
    const count = this.releases.get(laneKey);
    return count ? `${laneKey} #${count}` : laneKey;
  }

  over(queue: IngressQueue): IngressQueue {
    const renamed: IngressQueue = {
      listPending: async (options) =>
        (await queue.listPending(options)).map((row) => ({ ...row, laneKey: this.nameOf(row) })),
      listClaims: async () => {
        const rows = await queue.listClaims();
        for (const id of this.claimed.keys()) if (!rows.some((row) => row.id === id)) this.claimed.delete(id);
        for (const key of this.releases.keys())
          if (!rows.some((row) => row.laneKey === key)) this.releases.delete(key);
        return rows.map((row) => ({ ...row, laneKey: this.claimed.get(row.id) ?? row.laneKey }));
      },
      claimNext: async (options) => {
        // The disk knows a lane by its own name, which counts as blocked if its newest name is.
        const blocked = new Set(options?.blockedLaneKeys);
        const isBlocked = (laneKey?: string) => blocked.has(this.nameOf({ laneKey }) ?? '');
        const blockedLaneKeys = [...blocked, ...this.releases.keys()].filter((key): key is string =>
          isBlocked(key),
        );
        const row = await queue.claimNext({ ...options, blockedLaneKeys });
        if (!row) return row;
        this.claimed.set(row.id, this.nameOf(row));
        return { ...row, laneKey: this.nameOf(row) };
      },
    };
    return Object.assign(Object.create(queue) as IngressQueue, renamed);
  }
}

export class IngressLanes {
  private readonly accounts = new Map<string, AccountLanes>();
  /** The plugin discards a message whose lane is not the one that it works out, so that must be seen to be ours. */
  private isInspected = false;

  /** Takes the place of `createFeishuDurableIngress`. */
  ingress(create: IngressFactory, open: (accountId: string) => IngressQueue | undefined): IngressFactory {
    return (options) => {
      const lanes = new AccountLanes();
      const queue = options.queue ? undefined : open(options.accountId);
      this.accounts.set(options.accountId, lanes);
      return create(queue ? { ...options, queue: lanes.over(queue) } : options);
    };
  }

  /** Takes the place of `inspectFeishuIngressEnvelope`. */
  inspector(inspect: IngressInspector): IngressInspector {
    return (...args) => {
      const facts = inspect(...args);
      const id = filled(fields(facts).eventId);
      if (id === undefined) return facts;
      this.isInspected = true;
      const laneKey = [...this.accounts.values()].map(({ claimed }) => claimed.get(id)).find(Boolean);
      return laneKey ? { ...fields(facts), laneKey } : facts;
    };
  }

  release(accountId: string, chatId: string): void {
    const releases = this.isInspected ? this.accounts.get(accountId)?.releases : undefined;
    const laneKey = `chat:${chatId}`;
    releases?.set(laneKey, (releases.get(laneKey) ?? 0) + 1);
  }
}
