// The footer, as plain text.
import type { CardSettings } from '../contract/settings';
import type { Usage } from '../model/turn-state';
import type { CardWords } from './words';

/** `850`, `12.3k`. */
const short = (tokens: number) => (tokens < 1000 ? String(tokens) : `${Number((tokens / 1000).toFixed(1))}k`);

function usageLine(
  { model, inputTokens, outputTokens, contextUsed, contextWindow }: Usage,
  words: CardWords,
) {
  return [
    model && words.usage.model(model),
    inputTokens && words.usage.input(short(inputTokens)),
    outputTokens && words.usage.output(short(outputTokens)),
    contextUsed && contextWindow && words.usage.context(Math.ceil((100 * contextUsed) / contextWindow)),
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * `identity` is the plugin's own footer, which also stands in until the host has reported any usage.
 * A change of model shows even with the footer off, since unpatched it would be a message.
 */
export function footerLine(
  choice: CardSettings['footer'],
  identity: string | undefined,
  usage: Usage,
  words: CardWords,
): string | undefined {
  const { change } = usage;
  const changed = change && words.usage[change.isFallback ? 'fallback' : 'restored'](change.to);
  const chosen = choice !== 'off' && ((choice === 'usage' && usageLine(usage, words)) || identity);
  return [changed, chosen].filter(Boolean).join(' · ') || undefined;
}
