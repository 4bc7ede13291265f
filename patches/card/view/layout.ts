// Pure: a turn's state in, the cards that show it out.
import type { CardView } from './card-json';
import { controlsOf, type Buttons, type Choice } from './controls';
import { escapeAnswer, grey } from './escape';
import { exchangeRows } from './exchanges';
import { withImageKeys, type ImageKeys } from './markdown/images';
import { joinParts } from './markdown/join';
import { previewOf } from './markdown/preview';
import { withoutUnfinishedEnd } from './markdown/unfinished';
import { paginate } from './paging';
import { PANEL_BYTES, panelBody } from './panel';
import { OUTCOME_ICONS } from '../contract/card-parts';
import type { CardSettings } from '../contract/settings';
import { footerLine } from './footer';
import { checklist } from './plan';
import { liveSummary, statusLine, type Disclosure } from './status';
import { TASK_BYTES, taskRows } from './tasks';
import { boundary, keepStart, oneLine, wireBytes } from '../model/text';
import { answerParts, errorText, hasReply, reasoningText } from '../model/disclosure';
import { hasDraft, type Turn } from '../model/turn-state';
import { CARD_WORDS, type CardWords } from './words';

export const MAX_PAGES = 20;
const CARD_BYTES = 30_000;
/** Held back for the card's JSON, header, status line, footer and preview, each of which is bounded. */
const FRAME_BYTES = 4000;
const PAGE_BYTES = CARD_BYTES - FRAME_BYTES;
/** What a plan and a follow-up add to that. */
const PLAN_BYTES = 2000;
const LIVE_PLAN_STEPS = 6;
const ERROR_CHARS = 2000;

/** What a card looks like, apart from its turn. */
export interface Look {
  settings: CardSettings;
  isGroup: boolean;
  /** The open id of whoever sent the message. */
  asker?: string;
  /** Where a click can be taken. */
  buttons?: Buttons;
  /** In a direct chat whose person OpenClaw would not obey in an approval. */
  mayNotApprove?: boolean;
  header?: CardView['header'];
  /** The plugin's identity footer, as plain text. */
  note?: string;
  /** The user's `textChunkLimit`. */
  pageChars?: number;
  imageKeys?: ImageKeys;
  /** Feishu has refused the answer's markup: show its images, mentions and tags as text. */
  plain?: boolean;
}

export interface Layout {
  card: CardView;
  /** What its buttons offer. */
  choices?: Choice[];
  /** The reply runs on beyond this card. */
  isFull: boolean;
  /** The cards that follow, once the turn has ended. */
  pages: CardView[];
  /** Where the pages cannot hold the answer: all of it, for a file, and the part that they lack. */
  overflow?: { whole: string; rest: string };
}

export const showsDetail = ({ toolDetail }: CardSettings, isGroup: boolean): boolean =>
  toolDetail === 'always' || (toolDetail === 'direct-only' && !isGroup);

/** For a card whose turn was lost with its gateway, as plain text. */
export const strayStatus = (outcome: 'interrupted' | 'resumed', language: CardSettings['language']): string =>
  `${OUTCOME_ICONS[outcome]} ${CARD_WORDS[language][outcome]}`;

export const taskHeader = (agent: string, settings: CardSettings): Look['header'] => ({
  title: `${CARD_WORDS[settings.language].task} · ${agent}`,
  template: 'grey',
});

function thinkingQuote(reasoning: string, words: CardWords): string {
  const text = reasoning
    .replace(/^(?:Reasoning:|Thinking\.{0,3}(?=\n))\s*/, '')
    .replace(/^_(.*)_$/gm, '$1')
    .trim();
  if (text === '') return '';
  return [`💭 **${words.thinking}**`, ...escapeAnswer(text, true).split('\n')]
    .map((line) => `> ${line}`)
    .join('\n');
}

/** The answer, then any error. All errors together get less than a page. */
export const replyText = (turn: Turn, pageChars = Infinity, neededChars = Infinity): string =>
  joinParts([...answerParts(turn), errorText(turn, Math.min(ERROR_CHARS, pageChars))], neededChars);

const preview = (text: string) => keepStart(previewOf(text), 50);

function inPlaceOfAnswer(turn: Turn, words: CardWords, disclosure: Disclosure): string {
  // An approver's card is about one request, and has no panel.
  if (turn.callCount === 0 && turn.requests.length > 0)
    return exchangeRows(turn, words, disclosure).join('  \n');
  return turn.outcome === 'done' && turn.chatMessages > 0 ? grey(words.sentApart) : '';
}

export function layOut(turn: Turn, look: Look): Layout {
  const { language, panel, footer } = look.settings;
  const { isGroup, buttons } = look;
  const words = CARD_WORDS[language];
  const detail = showsDetail(look.settings, isGroup);
  const streaming = turn.outcome === undefined;
  const hasPlan = turn.plan.length > 0;
  const hasPanel = panel !== 'off' && (turn.callCount > 0 || (hasPlan && !streaming));
  const disclosure = panel === 'off' ? 'nothing' : detail ? 'target' : 'name';
  const tasks = streaming ? taskRows(turn, words, disclosure) : [];
  const { elements: controls = [], choices = [] } = streaming
    ? controlsOf(turn, { words, detail, isGroup, buttons, mayApprove: !look.mayNotApprove })
    : {};
  const followUp = streaming ? turn.followUps.slice(-1).map(({ text }) => words.followUp(text)) : [];

  const reply = replyText(turn, look.pageChars, streaming ? CARD_BYTES : Infinity);
  // Only the first page is shown while streaming, so a write costs the same however long the answer grows.
  const shown = streaming ? withoutUnfinishedEnd(reply.slice(0, boundary(reply, CARD_BYTES))) : reply;
  const texts = paginate(
    reply
      ? escapeAnswer(look.plain ? shown : withImageKeys(shown, look.imageKeys), look.plain)
      : thinkingQuote(reasoningText(turn), words),
    {
      firstBytes:
        PAGE_BYTES -
        (hasPanel ? PANEL_BYTES : 0) -
        (streaming && (hasPlan || followUp.length > 0) ? PLAN_BYTES : 0) -
        (controls.length > 0 ? wireBytes(JSON.stringify(controls)) : 0) -
        (tasks.length > 0 ? TASK_BYTES : 0),
      bytes: PAGE_BYTES,
      chars: look.pageChars,
    },
  );
  const total = reply ? Math.min(texts.length, MAX_PAGES) : 1;
  const overflows = reply !== '' && texts.length > MAX_PAGES && !streaming;
  const pageLabel = (page: number) => `📄 ${page}/${streaming ? '…' : total}`;
  const status = statusLine(turn, words, disclosure);
  const statusLines = [
    ...(streaming ? checklist(turn.plan, LIVE_PLAN_STEPS, words) : []),
    ...tasks,
    total > 1 ? `${status} · ${pageLabel(1)}` : status,
    ...followUp,
  ];
  const note = footerLine(footer, look.note, turn.usage, words);
  const header = look.header && { ...look.header, title: keepStart(oneLine(look.header.title), 60) };

  const card: CardView = {
    header,
    content: texts[0] || (streaming ? '' : inPlaceOfAnswer(turn, words, disclosure)),
    status: statusLines.map(grey).join('  \n'),
    panel: hasPanel
      ? { title: words.panel, body: panelBody(turn, { words, detail, timeline: panel === 'timeline' }) }
      : undefined,
    controls: controls.length > 0 ? controls : undefined,
    // The plugin's own footer keeps its separators: only tags are kept out of it.
    note: note && `<font color='grey'>${keepStart(oneLine(note), 160).replaceAll('<', '&#60;')}</font>`,
    summary: streaming ? liveSummary(turn, words) : preview(reply) || keepStart(status, 50),
    streaming,
  };
  const pages = (streaming ? [] : texts.slice(1, total)).map((content, index): CardView => {
    const label = pageLabel(index + 2);
    const isCutOff = overflows && index + 2 === total;
    const status = grey(isCutOff ? `${label} · ${words.overflow}` : label);
    return { header, content, status, summary: keepStart(`${label} ${preview(content)}`, 50), streaming };
  });
  const overflow = overflows ? { whole: reply, rest: texts.slice(total).join('\n\n') } : undefined;
  return { card, choices, isFull: total > 1, pages, overflow };
}

/** Whether the turn has anything to show beyond its status line, and the messages that the agent itself has sent. */
export const hasSubstance = (turn: Turn): boolean =>
  turn.callCount > turn.chatMessages ||
  turn.plan.length + turn.requests.length > 0 ||
  turn.reasoning !== '' ||
  hasDraft(turn) ||
  hasReply(turn);
