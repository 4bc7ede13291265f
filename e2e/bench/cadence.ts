// What an answer costs and how it moves on the card, for models of different speeds. Runs on a fake clock.
import { Bot } from '../../patches/card/testing/bot';
import { MODELS, playAnswer } from '../../patches/card/testing/models';
import { FEISHU_LATENCY_MS } from '../rig/scenarios';
import { onFakeClock } from './payload-support';
import { printTable } from './table';
import { MAX_LAG_MS, MAX_STILL_MS } from './turn-figures';

const rows = [];
for (const [name, model] of Object.entries(MODELS)) {
  const bot = new Bot({ latencyMs: FEISHU_LATENCY_MS });
  const { writes, earlyWrites, stillMs, lagMs } = await onFakeClock(playAnswer(bot, model));
  rows.push([name, writes, earlyWrites, stillMs, lagMs, stillMs <= MAX_STILL_MS && lagMs <= MAX_LAG_MS]);
}
printTable(
  [
    'Characters',
    'Writes',
    'While typing',
    `Still, ≤ ${MAX_STILL_MS} ms`,
    `Trails, ≤ ${MAX_LAG_MS} ms`,
    'Met',
  ],
  rows,
);
