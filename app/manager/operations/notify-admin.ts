// The one Feishu message that tells the admin how an unattended repair went.
import { toProblem } from '../advice';
import { repairMessage } from '../advice/keep-on';
import type { Advice, AdviceCode, WriteOutcome } from '../api';
import { ignore } from '../../engine/durable';
import type { Context } from '../context';
import { isPatched, type FoundCopy } from '../discovery/bots';
import { keepOnFolder } from '../stores/app-data';
import { KEEP_ON, SETTINGS } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { sendNotice } from './feishu-test';

/** A person has taken over, or the next run will try again. */
const NOT_WORTH_A_MESSAGE: AdviceCode[] = [
  'locked',
  'cancelled',
  'restart-cancelled',
  'changed-since-preview',
];

async function tell(context: Context, copy: FoundCopy, isBack: boolean, left?: Advice): Promise<void> {
  const { bot, version } = copy;
  const folder = keepOnFolder(context.appData, bot.id);
  const { tell: person, toldOfFailure } = readStore(folder, KEEP_ON);
  // The scheduler meets the same failure every few minutes.
  const failure = isBack ? null : `${copy.id} ${version}`;
  if (!person || (failure && failure === toldOfFailure)) return;
  const at = Date.now();
  await updateStore(folder, KEEP_ON, () => ({
    toldOfFailure: failure,
    lastMessage: { at, delivered: false },
  }));
  const text = repairMessage(bot.name, version ?? '?', isBack, left)[
    readStore(bot.dataDir, SETTINGS).language
  ];
  if (await sendNotice(context, copy, person, text))
    await updateStore(folder, KEEP_ON, () => ({ lastMessage: { at, delivered: true } }));
}

/** Ends as `repair` does, whatever becomes of the message. */
export async function withAdminNotification<Outcome extends Pick<WriteOutcome, 'restart'>>(
  context: Context,
  copy: FoundCopy,
  repair: Promise<Outcome>,
): Promise<Outcome> {
  const outcome = await repair.catch(async (error: unknown) => {
    const problem = toProblem(error);
    // The card may be back in the file, with only its restart left for the next run.
    const isBack = problem.changed && isPatched(copy, context.catalog(copy.bot.dataDir));
    if (!NOT_WORTH_A_MESSAGE.includes(problem.code)) await tell(context, copy, isBack, problem).catch(ignore);
    throw error;
  });
  // The manager that finishes the restart knows how it ended.
  if (outcome.restart?.result !== 'handed-over')
    await tell(context, copy, true, outcome.restart?.advice).catch(ignore);
  return outcome;
}
