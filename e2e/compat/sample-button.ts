// The sample's test button, as its recipient finds and clicks it.
import type { Seen } from '../../patches/stand-in/view';
import type { Fields } from '../../patches/stand-in/protocol';
import type { Rig } from '../rig/rig';

/** What each of a card's buttons sends back. */
const buttonValues = ({ card }: Seen): Fields[] =>
  (card?.json.body.elements ?? [])
    .filter(({ tag }) => tag === 'button')
    .map((button) => (button.behaviors as [{ value: Fields }])[0].value);

/** The newest sample. `isDispatched`: the plugin is expected to run the click as a command. */
export function lastSample(rig: Rig, recipient: { user: string; account?: string }) {
  const sample = rig.feishu.visible().findLast((message) => buttonValues(message).length > 0);
  const [value] = sample ? buttonValues(sample) : [];
  if (!sample || !value) throw new Error('No card has a button.');
  const chat = rig.chat({ ...recipient, id: sample.chatId });
  return {
    text: sample.text,
    click: ({ by = chat.user, isDispatched = false } = {}) => chat.click(sample.id, value, by, isDispatched),
    answers: () => rig.feishu.visible(sample.chatId).filter(({ at }) => at > sample.at),
  };
}
