// The plugin handles one message of a chat at a time. This lets a message give up its turn there before it is done.
import type { QueueFactory } from '../contract/host-types';

interface Release {
  /**
   * Whether the plugin still waits for the task itself. From 2026.9 it must, since it takes the message off the disk
   * afterwards. Before that it must not, since its debouncer keeps the sender's next message back meanwhile.
   */
  isAwaited: boolean;
}

export class PluginQueue {
  private readonly releases = new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage<
    (how: Release) => void
  >)();

  /** Whether the message in whose async context this is read has come through the queue. */
  get hasMessage(): boolean {
    return this.releases.getStore() !== undefined;
  }

  /** Takes the place of `createSequentialQueue`. Until `release` is called, the queue is exactly the plugin's. */
  wrap(create: QueueFactory): QueueFactory {
    return (options) => {
      const enqueue = create(options);
      return async (key, task) => {
        let released: Release | undefined;
        let whole: Promise<unknown> | undefined;
        const untilReleased = () =>
          new Promise((resolve, reject) => {
            whole = this.releases.run((how) => resolve((released = how)), task);
            whole.then(resolve, reject);
          });
        await enqueue(key, untilReleased);
        if (released?.isAwaited) await whole;
      };
    };
  }

  /** To be called in the async context of a message. The chat's next one may then come. */
  release(how: Release): void {
    this.releases.getStore()?.(how);
  }
}
