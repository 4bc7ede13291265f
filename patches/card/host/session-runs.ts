// Learns a run's id from the event bus, for a host that no longer tells it to the reply.
import type { EventBus } from '../contract/host-types';
import { fields } from '../contract/values';

/** A session runs one thing at a time. So when a reply first shows progress, the run that started last is its own. */
export class SessionRuns {
  latestId?: string;
  private unsubscribe?: () => void;

  constructor(
    private readonly bus: EventBus | undefined,
    private readonly sessionKey: string | undefined,
  ) {}

  watch(): void {
    if (this.sessionKey === undefined) return;
    this.unsubscribe ??= this.bus?.onAgentEvent(({ runId, sessionKey, stream, data }) => {
      if (sessionKey === this.sessionKey && stream === 'lifecycle' && fields(data).phase === 'start')
        this.latestId = runId;
    });
  }

  release(): void {
    this.unsubscribe?.();
    this.unsubscribe = this.latestId = undefined;
  }
}
