// Replays what the unpatched plugin sent on a real gateway.
import type { Language } from '../../app/manager/api';
import { markdown } from '../../patches/card/view/card-json';
import type { SceneId } from '../../patches/card/mockup/preview';
import type { RecordedMessage, Recordings } from '../../patches/stand-in/recording';
import type { Message } from './Chat';
import stored from './recordings.json';

const recordings = stored as Recordings;

export const RECORDED_PLUGIN = recordings.plugin;

export const recording = (scene: SceneId, language: Language, verbose: boolean): RecordedMessage[] =>
  recordings.scenes[scene][language][verbose ? 'on' : 'off'];

export const lengthOf = (messages: RecordedMessage[]): number =>
  Math.max(0, ...messages.map(({ frames }) => frames.at(-1)?.at ?? 0));

export function replay(messages: RecordedMessage[], now: number): Message[] {
  return messages.flatMap(({ kind, note, frames }): Message[] => {
    const frame = frames.findLast(({ at }) => at <= now);
    if (!frame) return [];
    if (kind === 'post') return [frame.text];
    if (kind === 'typed') return [{ typed: frame.text }];
    // The footer goes on to name the model, which in a recording is only a stand-in.
    const agent = note?.replace(/ \| [^<]*/, '');
    const footer = agent ? [{ tag: 'hr' as const }, markdown('note', agent)] : [];
    return [{ body: { elements: [markdown('content', frame.text), ...footer] } }];
  });
}
