// The sample's test button, with the steps to take if a click on it fails.
import { text } from '../../common/text';
import { sampleButtonValue, type SampleRecipient } from '../../../patches/card/contract/sample-button';
import type { Write } from '../../../patches/card/feishu/writes';
import { buttonElement, markdown } from '../../../patches/card/view/card-json';
import type { CallbackGuide } from './console';

const WORDS = {
  prompt: text(
    '**Do buttons work?** Click this one. Any answer from the bot means that they do.',
    '**按钮能用吗？** 请点击下面的按钮。只要机器人有回复，就说明能用。',
  ),
  label: text('Test buttons', '测试按钮'),
  open: text('Open the developer console', '打开开发者后台'),
};

function elements(recipient: SampleRecipient, { title, steps, link }: CallbackGuide): object[] {
  const { language } = recipient;
  const list = steps.map((step, index) => `${index + 1}. ${step[language]}`).join('\n');
  return [
    { tag: 'hr' },
    markdown('sampleprompt', WORDS.prompt[language]),
    {
      ...buttonElement({
        label: WORDS.label[language],
        style: 'primary',
        value: sampleButtonValue(recipient),
      }),
      element_id: 'samplebutton',
    },
    {
      tag: 'collapsible_panel',
      expanded: false,
      header: {
        title: { tag: 'plain_text', content: title[language] },
        icon: { tag: 'standard_icon', token: 'down-small-ccm_outlined' },
        icon_position: 'follow_text',
      },
      elements: [markdown('samplesteps', `${list}\n\n[${WORDS.open[language]}](${link})`)],
    },
  ];
}

/** To be the last write: Feishu refuses a write while it handles a click on that card. */
export function buttonWrite(recipient: SampleRecipient, guide: CallbackGuide): Write {
  const action = { action: 'add_elements', params: { type: 'append', elements: elements(recipient, guide) } };
  const data = { actions: JSON.stringify([action]) };
  return { kind: 'batch', parts: [], method: 'POST', route: '/cardkit/v1/cards/*/batch_update', data };
}
