// The plugin handles one message of a chat at a time. This lets a message give up its turn there before it is done.
import type { QueueFactory } from '../contract/host-types';

export class PluginQueue {
  private readonly releases = new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage<
    () => void
  >)();

  /** Takes the place of `createSequentialQueue`. Until `release` is called, the queue is exactly the plugin's. */
  wrap(create: QueueFactory): QueueFactory {
    return (options) => {
      const enqueue = create(options);
      return async (key, task) => {
        let isReleased = false;
        let whole: Promise<unknown> | undefined;
        await enqueue(
          key,
          () =>
            new Promise((resolve, reject) => {
              whole = this.releases.run(() => resolve((isReleased = true)), task);
              whole.then(resolve, reject);
            }),
        );
        if (isReleased) await whole;
      };
    };
  }

  /** To be called in the async context of a message. The chat's next one may then come. */
  release(): void {
    this.releases.getStore()?.();
  }
}
