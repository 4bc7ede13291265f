// The part of a live card that takes a click or asks for a reply: an approval, questions, and Stop.
import { openQuestions, type Selection } from '../model/answers';
import { answerInWords, approveCommand, offeredDecisions, pendingOf } from '../model/requests';
import type { Approval, Decision, Question, Questionnaire } from '../model/requests';
import { keepStart } from '../model/text';
import type { Turn } from '../model/turn-state';
import { buttonRow, markdown, plainText, type Button, type CardElement } from './card-json';
import { escapeText, grey, personTag } from './escape';
import type { CardWords } from './words';

/** What a button stands for. */
export type Choice =
  | { action: 'stop' }
  | { action: 'decide'; request: string; decision: Decision }
  | ({ action: 'select'; request: string } & Selection);

export interface Buttons {
  /** What comes back with a click. */
  valueOf(choice: Choice): object;
  mayStop: boolean;
}

export interface ControlStyle {
  words: CardWords;
  /** Whether the chat may see commands. */
  detail: boolean;
  isGroup: boolean;
  /** Whether anyone in the chat could be obeyed in an approval. */
  mayApprove: boolean;
  /** Without these a click could not be taken, and the card says only what to type. */
  buttons?: Buttons;
}

export interface Controls {
  elements: CardElement[];
  /** All that its buttons offer. No other click counts. */
  choices: Choice[];
}

type Offer = Omit<Button, 'value'> & { choice: Choice };
type Block = CardElement | Offer[];

/** OpenClaw takes the start of an approval's id for the whole. */
const SHORT_ID = /^(?:\w+:)?.{0,8}/;
const LABEL_CHARS = 20;
const STYLES = { 'allow-once': 'primary', 'allow-always': 'default', deny: 'danger' } as const;

const line = (text: string) => markdown(undefined, text);
const hint = (text: string) => line(grey(text));

function approvalBlocks(approval: Approval, { words, detail, isGroup, mayApprove }: ControlStyle): Block[] {
  const { id, text, gap, isForwarded, requester } = approval;
  const said = words.approval;
  const decisions = mayApprove ? offeredDecisions(approval, detail) : [];
  const obstacle = !mayApprove ? said.notYours : detail ? gap && said.gaps[gap] : said.hidden;
  const commands = decisions.map((decision) => approveCommand(SHORT_ID.exec(id)?.[0] ?? id, decision));
  return [
    line(`**${said.title}**${requester ? ` · ${personTag(requester)}` : ''}`),
    ...(detail && text ? [plainText(text)] : []),
    ...(obstacle ? [hint(`${obstacle}${isForwarded ? said.inDirectChat : said.inConsole}`)] : []),
    decisions.map((decision) => ({
      label: said.decide[decision],
      style: STYLES[decision],
      choice: { action: 'decide', request: id, decision },
    })),
    ...(commands.length > 0 ? [line([said.toType(isGroup), ...commands].map(grey).join('  \n'))] : []),
  ];
}

function optionOffers(
  { options, isMultiple, ticked }: Question,
  question: number,
  request: string,
  words: CardWords,
): Offer[] {
  const select = (chosen: readonly number[], isAnswer: boolean): Choice => {
    return { action: 'select', request, question, options: chosen, isAnswer };
  };
  const offers = options.map(({ label }, index): Offer => {
    const short = keepStart(label, LABEL_CHARS);
    if (!isMultiple) return { label: short, style: 'default', choice: select([index], true) };
    const isTicked = ticked.includes(index);
    const toggled = isTicked ? ticked.filter((other) => other !== index) : [...ticked, index].sort();
    return { label: `${isTicked ? '☑' : '☐'} ${short}`, style: 'default', choice: select(toggled, false) };
  });
  if (ticked.length === 0) return offers;
  return [...offers, { label: words.questions.submit, style: 'primary', choice: select(ticked, true) }];
}

function questionBlocks(
  { id, questions }: Questionnaire,
  turn: Turn,
  { words, isGroup }: ControlStyle,
): Block[] {
  const blocks = questions.flatMap((question, index): Block[] => {
    const title = `**${escapeText(question.header)}** · ${escapeText(question.text)}`;
    if (question.answer !== undefined)
      return [line(`${title}  \n✓ ${escapeText(answerInWords(question, turn.secrets))}`)];
    const options = question.options.map(
      ({ label, description }, at) =>
        `${at + 1}. ${escapeText(label)}${description && ` ${grey(description)}`}`,
    );
    return [line([title, '', ...options].join('\n')), optionOffers(question, index, id, words)];
  });
  const open = openQuestions(questions);
  const howTo = words.questions.toType(
    isGroup,
    open.length > 1,
    open.some(({ isMultiple }) => isMultiple),
  );
  return open.length > 0 ? [...blocks, hint(howTo)] : blocks;
}

/** One request at a time, the oldest first, so that the card's size is bounded. */
export function controlsOf(turn: Turn, style: ControlStyle): Controls {
  const { words, isGroup, buttons } = style;
  const [request] = pendingOf(turn.requests);
  // Without a rule, a request would read as the content of the folded panel above it.
  const blocks: Block[] = request && turn.callCount > 0 ? [{ tag: 'hr' }] : [];
  if (request?.kind === 'approval') blocks.push(...approvalBlocks(request, style));
  if (request?.kind === 'questions') blocks.push(...questionBlocks(request, turn, style));
  // With no run of this job's under way, a stop would end somebody else's.
  if (buttons?.mayStop && !turn.standby)
    blocks.push([
      { label: isGroup ? words.stopInGroup : words.stop, style: 'default', choice: { action: 'stop' } },
    ]);

  const elements = blocks.flatMap((block) => {
    if (!Array.isArray(block)) return [block];
    if (!buttons || block.length === 0) return [];
    return [buttonRow(block.map(({ choice, ...button }) => ({ ...button, value: buttons.valueOf(choice) })))];
  });
  const offers = buttons ? blocks.filter((block) => Array.isArray(block)).flat() : [];
  return { elements, choices: offers.map(({ choice }) => choice) };
}
