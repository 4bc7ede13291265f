// The daily counts. Only the running card writes its file, so what the app spends or discards is in a second one.
import * as v from 'valibot';
import {
  APP_USAGE_FILE,
  Days,
  USAGE_FILE,
  USAGE_VERSION,
  withCounts,
  type DayCounts,
} from '../../../patches/card/contract/usage';
import { ignore } from '../../engine/durable';
import { FeishuPlan } from '../api/usage';
import { format } from './formats';
import { updateStore } from './store';

export const CARD_USAGE = format(USAGE_FILE, USAGE_VERSION, { days: Days });

export const APP_USAGE = format(APP_USAGE_FILE, USAGE_VERSION, {
  plan: v.fallback(v.nullable(FeishuPlan), null),
  days: Days,
});

/** Never throws: what is counted has happened, and its own result matters more. */
export async function countUsage(dataDir: string, counts: Partial<DayCounts>): Promise<void> {
  await updateStore(dataDir, APP_USAGE, ({ days }) => ({ days: withCounts(days, counts, Date.now()) })).catch(
    ignore,
  );
}
