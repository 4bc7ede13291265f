// What the sample's test button sends back. The app writes it, and a payload of any later revision may read it.
import * as v from 'valibot';
import { CardSettings } from './settings';

const ACTION = 'feishu-patch.sample';

export const SampleButton = v.object({
  a: v.literal(ACTION),
  m: v.object({ to: v.string(), language: CardSettings.entries.language }),
});

export type SampleRecipient = v.InferOutput<typeof SampleButton>['m'];

/**
 * In the plugin's own envelope, so that a gateway that does not know the button runs a command that changes nothing.
 * Any other value would go to the model. It names no guard and no expiry, which the plugin enforces with an English warning.
 */
export const sampleButtonValue = (recipient: SampleRecipient): object => ({
  oc: 'ocf1',
  k: 'quick',
  a: ACTION,
  q: '/whoami',
  m: recipient,
  c: { t: 'p2p' },
});
