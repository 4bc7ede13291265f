import { CircleAlert, CircleDashed, LoaderCircle, type LucideIcon } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Bot, BulkInstall, Text } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { LOOKS } from '../labels/situation-styles';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import type { Tone } from '../ui/tone';

const WORDS = {
  waiting: text('Waiting', '等待中'),
  installing: text('Installing…', '正在安装…'),
  installed: text('Installed', '已安装'),
  failed: text('Stopped here', '在此停止'),
  notTried: text('Not tried', '未尝试'),
};

function standingOf(
  index: number,
  now: Bot | undefined,
  bulkInstall?: BulkInstall,
): [Tone, LucideIcon, Text] {
  if (!bulkInstall || index < bulkInstall.done) {
    const kind = now?.situation.kind;
    return kind ? [...LOOKS[kind], SITUATION_WORDS[kind].label] : ['neutral', CircleDashed, WORDS.installed];
  }
  if (index > bulkInstall.done)
    return ['neutral', CircleDashed, bulkInstall.isOver ? WORDS.notTried : WORDS.waiting];
  return bulkInstall.isOver ? ['bad', CircleAlert, WORDS.failed] : ['info', LoaderCircle, WORDS.installing];
}

function BotLine({ bot, index, bulkInstall }: { bot: Bot; index: number; bulkInstall?: BulkInstall }) {
  const t = useText();
  const now = useStore((state) => findBot(state, bot.id));
  const [tone, Icon, words] = standingOf(index, now, bulkInstall);
  return (
    <li className="row">
      <span className="grow clipped">{t(nameOf(bot))}</span>
      <span className="bot-row-status small" data-tone={tone}>
        <Icon className={Icon === LoaderCircle ? 'spin' : undefined} aria-hidden />
        {t(words)}
      </span>
    </li>
  );
}

/** With no `round`, it has yet to begin. */
export function BulkInstallList({ bots, bulkInstall }: { bots: Bot[]; bulkInstall?: BulkInstall }) {
  return (
    <ul className="round" aria-live="polite">
      {bots.map((bot, index) => (
        <BotLine key={bot.id} bot={bot} index={index} bulkInstall={bulkInstall} />
      ))}
    </ul>
  );
}
