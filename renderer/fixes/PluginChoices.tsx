// What the admin of a bot on another maker's plugin, such as Lark's own, can choose between.
import { text } from '../../app/common/text';
import type { Advice, Bot } from '../../app/manager/api';
import { useText } from '../language/text';
import { Forward } from './Forward';

const CHOICES = [
  {
    name: text('Keep that plugin. ', '继续使用该插件。'),
    result: text(
      'The bot goes on as it is, with any cards that the plugin makes itself. There is nothing to do.',
      '机器人保持现状，插件自带的卡片照常可用，无需任何操作。',
    ),
  },
  {
    name: text('Change to OpenClaw’s own plugin. ', '换用 OpenClaw 自己的插件。'),
    result: text(
      'You can then install the card, with the same Feishu app. The bot loses the other plugin’s tools.',
      '之后即可安装卡片，原来的飞书应用可以沿用，但原插件自带的工具将不再可用。',
    ),
  },
];

const CHANGE = text(
  'For the live card, switch that plugin off and install @openclaw/feishu, with the same Feishu app. That plugin’s own tools go with it.',
  '如要使用实时卡片，请停用该插件并安装 @openclaw/feishu，沿用原来的飞书应用。该插件自带的工具将不再可用。',
);

export function PluginChoices({ advice, bot }: { advice: Advice; bot: Bot }) {
  const t = useText();
  return (
    <ul className="remedy choices">
      {CHOICES.map(({ name, result }, index) => (
        <li key={index}>
          <b>{t(name)}</b>
          {t(result)}
          {index > 0 && <Forward advice={{ ...advice, next: CHANGE }} bot={bot} />}
        </li>
      ))}
    </ul>
  );
}
