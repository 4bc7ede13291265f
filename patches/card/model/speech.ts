// Folds drafts, reports and deliveries into passages, so that each piece of the agent's text is kept once.
import { withoutTokens } from './control-tokens';
import { isAside, isDraft, readsAsAnswer, restAfter, squash, textOf } from './passages';
import { addEntry, NO_DRAFTS, passagesOf, replaceEntry } from './turn';
import type { EventOf, Passage, Turn } from './turn';

const OPENING_CHARS = 400;
const LEADING_LINES = /^\s*\n/;

/** OpenClaw trims a block, and closes and reopens a fence that it cuts, so neither counts. */
const words = (text: string) => squash(text.replace(/^ *(?:`{3,}|~{3,}).*/gm, ''));

const openPassage = (turn: Turn) => passagesOf(turn).find(({ role }) => role === 'open');

const add = (turn: Turn, passage: Pick<Passage, 'role' | 'at'> & Partial<Passage>) =>
  addEntry(turn, { kind: 'text', written: '', reported: '', ...passage });

const change = (turn: Turn, passage: Passage, changes: Partial<Passage>) =>
  replaceEntry(turn, passage, { ...passage, ...changes });

const without = (turn: Turn, isGone: (passage: Passage) => boolean): Turn => ({
  ...turn,
  entries: turn.entries.filter((entry) => entry.kind === 'call' || !isGone(entry)),
});

/** What the agent was writing has proved not to be its last word. */
export function closePassage(turn: Turn): Turn {
  const open = openPassage(turn);
  if (!open) return turn;
  const { latest, isStale } = turn.drafts;
  const drafts = { ...turn.drafts, closed: isStale ? '' : latest, isStale: false };
  // A model that tries a call again may well say the same before it.
  const earlier = passagesOf(turn).findLast((passage) => passage.role === 'remark');
  const isRepeated =
    earlier && readsAsAnswer(earlier) && open.written !== '' && textOf(open).startsWith(textOf(earlier));
  const rest = without(turn, (passage) => passage === earlier && isRepeated === true);
  return { ...change(rest, open, { role: 'remark', isDelivered: false }), drafts };
}

export function onMessageStart(turn: Turn): Turn {
  const open = openPassage(turn);
  const drafts = { ...NO_DRAFTS, arePerMessage: true };
  // A draft stays in view until other text takes its place: it may be a reply that has yet to be delivered.
  return open && isDraft(open)
    ? { ...turn, drafts: { ...drafts, latest: turn.drafts.latest, isStale: true } }
    : { ...closePassage(turn), drafts };
}

export const onRetry = (turn: Turn): Turn => ({
  ...without(turn, ({ role }) => role === 'open'),
  drafts: { ...NO_DRAFTS, discarded: turn.drafts.latest },
  reasoning: '',
  activity: turn.callCount > 0 ? 'tool' : 'waiting',
});

/** Makes way for a draft that does not go on from the last. Within one message, that is OpenClaw correcting itself. */
function beforeOtherDraft(turn: Turn): Turn {
  const open = openPassage(turn);
  if (open?.isDelivered) return change(turn, open, { role: 'reply', written: textOf(open) });
  return turn.drafts.isStale ? closePassage(turn) : turn;
}

export function onDraft(before: Turn, snapshot: string, at: number): Turn {
  const turn = snapshot.startsWith(before.drafts.latest) ? before : beforeOtherDraft(before);
  const { closed, discarded, arePerMessage } = turn.drafts;
  // A late draft of a discarded attempt is no shorter than its last one. A shorter one is the next attempt's.
  if (closed.startsWith(snapshot) || snapshot === discarded) return turn;

  const open = openPassage(turn);
  const last = passagesOf(turn).at(-1);
  const goesOn = closed !== '' && snapshot.startsWith(closed);
  // A call has overtaken the last draft of the message that makes it.
  if (goesOn && arePerMessage && last?.role === 'remark') return change(turn, last, { written: snapshot });

  const written = goesOn ? snapshot.slice(closed.length).replace(LEADING_LINES, '') : snapshot;
  if (withoutTokens(written) === '') return { ...before, choseSilence: true };
  return {
    ...(open ? change(turn, open, { written }) : add(turn, { role: 'open', written, at })),
    drafts: { ...turn.drafts, latest: snapshot, isStale: false, discarded: '' },
    choseSilence: false,
    activity: 'writing',
  };
}

/** Enough to tell two texts apart, at a cost that does not grow with them. */
const opening = (text: string) => squash(withoutTokens(text.slice(0, OPENING_CHARS)));

/**
 * How a report with no id to go by stands to a passage. When the model outruns it, the gateway adds a report's pieces
 * to the whole of it once more, and then corrects itself.
 */
function compare(report: string, { written, reported }: Passage): 'covers' | 'begins' | 'other' {
  const [said, known] = [opening(report), opening(reported || written)];
  if (said.repeat(2).startsWith(known)) return 'covers';
  return known.startsWith(said) ? 'begins' : 'other';
}

export function onCommentary(turn: Turn, { text, id, isFlagged }: EventOf<'commentary'>, at: number): Turn {
  const named = passagesOf(turn).find((passage) => id !== undefined && passage.id === id);
  const passage = named ?? passagesOf(turn).at(-1);
  const hasOtherId = id !== undefined && passage?.id !== undefined;
  const relation = named ? 'covers' : passage && !hasOtherId ? compare(text, passage) : 'other';
  if (!passage || relation === 'other') {
    const next = isFlagged
      ? add(turn, { role: 'commentary', id, reported: text, at })
      : add(closePassage(turn), { role: 'open', id, reported: text, at });
    return hasDraft(next) ? next : { ...next, activity: 'commentary' };
  }
  const next = change(turn, passage, { id: id ?? passage.id, reported: text });
  if (passage.role === 'open') return { ...next, activity: 'commentary' };
  // After a call, the start of the last text could as well be the start of the next.
  return relation === 'covers' ? next : turn;
}

export const hasDraft = (turn: Turn): boolean => passagesOf(turn).some(isDraft);

/** What OpenClaw has delivered. A block delivers the draft that it was cut from. */
export const repliesOf = (turn: Turn): string[] =>
  passagesOf(turn)
    .filter(({ role, isDelivered }) => role === 'reply' || isDelivered)
    .map(textOf);

/** Whether a final reply says only what earlier ones already do. */
export function repeatsAnswer(replies: readonly string[], text: string): boolean {
  const said = squash(text);
  // The last few pieces together may be the same reply, delivered earlier in blocks.
  let tail = '';
  return replies.map(squash).reduceRight((found, piece) => {
    if (tail.length < said.length) tail = piece + tail;
    return found || piece === said || tail === said;
  }, false);
}

/** Blocks are cut by size, even inside a word, so the draft that holds one is the better source. */
function onBlock(turn: Turn, block: string, at: number): Turn {
  const last = passagesOf(turn).at(-1);
  if (last && last.role !== 'reply' && words(textOf(last)).includes(words(block)))
    return isDraft(last) ? change(turn, last, { isDelivered: true }) : turn;
  const rest = without(turn, (passage) => isDraft(passage) && words(block).includes(words(textOf(passage))));
  return { ...add(rest, { role: 'reply', written: block, at }), activity: 'writing' };
}

/** Where drafts run on across calls, so may the reply. What came before the last call is kept already. */
function withoutClosed({ drafts }: Turn, reply: string): string {
  const closed = drafts.arePerMessage ? '' : withoutTokens(drafts.closed);
  const rest = closed === '' ? undefined : restAfter(reply, closed);
  return rest?.startsWith('\n\n') ? rest.replace(LEADING_LINES, '') : reply;
}

/** A final reply is the best source there is. It takes the place of all that it says again. */
export function onAnswer(turn: Turn, event: EventOf<'answer'>, at: number): Turn {
  const text = withoutClosed(turn, event.text.replace(/(?<=^|\s)NO_REPLY\s*$/, '').trimEnd());
  if (text === '') return turn;
  if (event.block) return onBlock(turn, text, at);
  const said = squash(text);
  const isSaidAgain = (passage: Passage) =>
    passage.role !== 'reply' && said.includes(squash(textOf(passage)));
  const rest: Turn = { ...without(withoutDraft(turn), isSaidAgain), activity: 'writing' };
  const replies = repliesOf(rest);
  if (repeatsAnswer(replies, text)) return rest;
  const added = restAfter(text, replies.join(''));
  // `10 boxes` does not say `1` again.
  const restates = added !== undefined && !(/^\w/.test(added) && /\w$/.test(replies.at(-1) ?? ''));
  return add(restates ? without(rest, ({ role }) => role === 'reply') : rest, {
    role: 'reply',
    written: text,
    at,
  });
}

export const withoutDraft = (turn: Turn): Turn =>
  without(turn, (passage) => isDraft(passage) && !passage.isDelivered);

/** The reply has gone another way, so no aside need stand in for it. */
export function onSentElsewhere(turn: Turn): Turn {
  const { entries, ...rest } = withoutDraft(turn);
  return {
    ...rest,
    entries: entries.map((entry) =>
      entry.kind === 'text' && isAside(entry) ? { ...entry, role: 'commentary' } : entry,
    ),
  };
}

/** The turn with its process, and nothing for the card's content. */
export const withoutReply = (turn: Turn): Turn => ({
  ...without(onSentElsewhere(turn), (passage) => !isAside(passage)),
  errors: [],
  reasoning: '',
});
