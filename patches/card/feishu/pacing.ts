// Keeps one Feishu app within its rate limits: 50 calls a second and 1,000 a minute to each endpoint,
// and 5 messages a second to each chat.
import { sleep } from './refusals';

/** A little under the limits, since requests do not arrive as evenly as they leave. */
const WINDOWS = [
  { calls: 10, ms: 250 },
  { calls: 950, ms: 60_000 },
];
const REMEMBERED = Math.max(...WINDOWS.map(({ calls }) => calls));
const SEND_GAP_MS = 225;

/** With many cards they share 800 writes a minute, which leaves room to close them. */
const SHARE_MS = 75;

interface Sender {
  isAnswer(): boolean;
  go(): void;
}

export class AppLoad {
  /** How many cards have something to write. */
  writers = 0;
  private readonly departures = new Map<string, number[]>();
  /** Who waits to send, for each chat that has just had a message. */
  private readonly chats = new Map<string, Sender[]>();

  /** The least time between two writes to one card, for all the cards to fit. */
  get shareMs(): number {
    return this.writers * SHARE_MS;
  }

  /** Resolves when a call to the endpoint may leave. Calls leave in the order that they asked. */
  async admit(endpoint: string): Promise<void> {
    const times = this.departures.get(endpoint) ?? [];
    this.departures.set(endpoint, times);
    const now = performance.now();
    const at = Math.max(now, ...WINDOWS.map(({ calls, ms }) => (times.at(-calls) ?? -Infinity) + ms));
    if (times.push(at) > REMEMBERED) times.shift();
    if (at > now) await sleep(at - now);
  }

  /** Resolves when a message may go to the chat. Answers go first, and a card can become one while it waits. */
  admitToChat(chatId: string, isAnswer: () => boolean): Promise<void> {
    return new Promise((go) => {
      const waiting = this.chats.get(chatId);
      if (waiting) waiting.push({ isAnswer, go });
      else void this.serve(chatId, [{ isAnswer, go }]);
    });
  }

  private async serve(chatId: string, waiting: Sender[]): Promise<void> {
    this.chats.set(chatId, waiting);
    while (waiting.length > 0) {
      const firstAnswer = waiting.findIndex((sender) => sender.isAnswer());
      waiting.splice(Math.max(0, firstAnswer), 1)[0]?.go();
      await sleep(SEND_GAP_MS);
    }
    this.chats.delete(chatId);
  }
}
