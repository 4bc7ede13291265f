// What the benchmarks of the payload alone share. Importing it starts a fake clock.
import { mock } from 'node:test';
import { setImmediate as flush } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Bot } from '../../patches/card/testing/bot';

const STEP_MS = 40;
export const REPEATS = 5;
/** "About ten times", with room for the noise of a collection. */
export const SCALING_LIMIT = 12;

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc') as () => void;
// A payload that was loaded at time 0 takes itself for dismissed.
mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
performance.now = () => Date.now();

/** Minutes of a turn pass in moments, and the payload paces itself as it would in real time. */
export async function onFakeClock<T>(script: Promise<T>, afterStep?: () => void): Promise<T> {
  let isOver = false;
  const result = script.finally(() => (isOver = true));
  while (!isOver) {
    await flush();
    afterStep?.();
    mock.timers.tick(STEP_MS);
  }
  return result;
}

/** Its Feishu accepts everything and reads nothing, so the time taken is the payload's and the scripted core's. */
export function botWithIdleFeishu(): Bot {
  const bot = new Bot({ cfg: { gateway: { auth: { token: 'made-up-gateway-token-4711' } } } });
  const body = { code: 0, msg: 'success', data: { card_id: '1', message_id: 'om_1' } };
  bot.feishu.handle = () => Promise.resolve({ status: 200, headers: {}, body });
  return bot;
}

type Script = (bot: Bot) => Promise<void>;

async function cpuMs(script: Script, turns: number): Promise<number> {
  const bot = botWithIdleFeishu();
  collectGarbage();
  const before = process.cpuUsage();
  for (let n = 0; n < turns; n++) await onFakeClock(script(bot));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / turns;
}

/** The CPU for a turn ten times the size. Ten small turns run against one large, so that both meet as many collections. */
export async function scaling(
  turnOf: (times: number) => Script,
): Promise<{ ratio: number; largeMs: number }> {
  const [small, large] = [turnOf(1), turnOf(10)];
  let [smallMs, largeMs] = [Infinity, Infinity];
  for (let n = 0; n < REPEATS; n++) {
    largeMs = Math.min(largeMs, await cpuMs(large, 1));
    smallMs = Math.min(smallMs, await cpuMs(small, 10));
  }
  return { ratio: largeMs / smallMs, largeMs };
}
