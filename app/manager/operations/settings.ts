import { FREE_PLAN_BUDGET, FREE_QUOTA } from '../../common/quota';
import { advise, Failure } from '../advice';
import type { CardSettings, FeishuPlan } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { SETTINGS } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { APP_USAGE } from '../stores/usage';

/** Returns them all. With no keys given, it only reads. */
export async function saveSettings(
  context: Context,
  { host, dataDir }: FoundBot,
  set: Partial<CardSettings> = {},
): Promise<CardSettings> {
  if (Object.keys(set).length === 0) return readStore(dataDir, SETTINGS);
  // The running patch looks for them in its gateway's state dir.
  if (!host) throw new Failure(advise('no-state-dir'));
  const saved = await updateStore(dataDir, SETTINGS, () => set);
  await logActivity(dataDir, context.actor, { action: 'settings', outcome: 'done' });
  return saved;
}

/** The answer sets the budget, unless the admin has chosen one that suits the plan. */
export async function savePlan(context: Context, bot: FoundBot, plan: FeishuPlan): Promise<void> {
  const { monthlyBudget } = readStore(bot.dataDir, SETTINGS);
  if (plan === 'free' && (monthlyBudget === 0 || monthlyBudget > FREE_QUOTA))
    await saveSettings(context, bot, { monthlyBudget: FREE_PLAN_BUDGET });
  const wasFree = readStore(bot.dataDir, APP_USAGE).plan === 'free';
  if (plan === 'paid' && wasFree && monthlyBudget === FREE_PLAN_BUDGET)
    await saveSettings(context, bot, { monthlyBudget: 0 });
  await updateStore(bot.dataDir, APP_USAGE, () => ({ plan }));
}
