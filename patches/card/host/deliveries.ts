// Sorts what OpenClaw delivers: into the card, or on to the plugin.
import type { ReplyKind, ReplyPayload } from '../contract/host-types';
import { parseToolSummary } from '../model/tools';
import type { EventOf, TurnEvent } from '../model/turn-state';

export type Sorted =
  /** Text for the card, and perhaps media for the plugin to send after it. */
  | { as: 'reply'; event: EventOf<'answer' | 'error'>; media?: ReplyPayload }
  | { as: 'progress'; event: TurnEvent }
  /** OpenClaw's stock sentence for an agent that waits for its background tasks. */
  | { as: 'hand-over'; event: EventOf<'answer'> }
  /** OpenClaw's own words, such as a compaction notice. They are no part of the answer. */
  | { as: 'notice'; text: string }
  /** The plugin's business. `carriesReply`: it shows the reply in its own way, so our draft of it must go. */
  | { as: 'stock'; carriesReply: boolean };

const VOICE_FILE = /\.(?:opus|ogg)(?:$|[?#])/i;
const COMMENTARY = '💬 ';
const HAND_OVER = /I[’']m continuing this work and will send the result when it is ready\.$/;
/** Leaves room for the bot's `responsePrefix`. */
const HAND_OVER_CHARS = 140;
const MODEL_CHANGE = /Model Fallback( cleared)?: (\S+)/;

/** Before 2026.9 a block may still end in the directives for media that then comes by itself. */
function withoutDirectives(block: string): string {
  const lines = block.trimEnd().split('\n');
  return lines.slice(0, lines.findLastIndex((line) => !line.startsWith('MEDIA:')) + 1).join('\n');
}

export function sortPayload(payload: ReplyPayload, kind: ReplyKind): Sorted {
  const { text = '', isError } = payload;
  const urls = [payload.mediaUrl, ...(payload.mediaUrls ?? [])].filter((url) => url !== undefined && url);
  const hasMedia = urls.length > 0;
  const isAudio = payload.audioAsVoice || urls.some((url) => VOICE_FILE.test(url ?? ''));
  const isEcho = payload.ttsSupplement?.visibleTextAlreadyDelivered === true;
  // A voice message takes the place of its text. Speech that OpenClaw adds to an answer only follows it.
  const isVoice = hasMedia && (payload.ttsSupplement ? isEcho : isAudio);
  const isRich = Boolean(payload.presentation ?? payload.interactive);
  const isSpecial = isRich || Object.keys(payload.channelData ?? {}).length > 0;
  const hasText = text.trim() !== '';

  if (isVoice || isSpecial || !hasText)
    return { as: 'stock', carriesReply: kind === 'final' && (hasText || isRich) && !isEcho && !isError };
  if (!hasMedia && payload.isReasoning) return { as: 'progress', event: { type: 'reasoning', text } };
  if (!hasMedia && payload.isCommentary)
    return { as: 'progress', event: { type: 'commentary', text, isFlagged: true } };
  if (kind === 'tool') {
    if (hasMedia || isError) return { as: 'stock', carriesReply: false };
    if (text.startsWith(COMMENTARY))
      return {
        as: 'progress',
        event: { type: 'commentary', text: text.slice(COMMENTARY.length), isFlagged: true },
      };
    const summary = parseToolSummary(text);
    return summary
      ? { as: 'progress', event: { type: 'tool-summary', ...summary } }
      : { as: 'stock', carriesReply: false };
  }
  const [, isCleared, model] = (payload.isFallbackNotice && MODEL_CHANGE.exec(text)) || [];
  if (model && !hasMedia)
    return {
      as: 'progress',
      event: { type: 'usage', usage: { change: { to: model, isFallback: !isCleared } } },
    };
  if (!hasMedia && text.length < HAND_OVER_CHARS && HAND_OVER.test(text))
    return { as: 'hand-over', event: { type: 'answer', text } };
  const isNotice = payload.isStatusNotice || payload.isCompactionNotice || payload.isFallbackNotice;
  if (isNotice && !hasMedia) return { as: 'notice', text };
  const media = hasMedia ? { ...payload, text: undefined } : undefined;
  const said = kind === 'block' ? withoutDirectives(text) : text;
  const answer = payload.isReasoning || payload.isCommentary ? '' : said;
  return {
    as: 'reply',
    event: isError ? { type: 'error', text } : { type: 'answer', text: answer, block: kind === 'block' },
    media,
  };
}
