import { CircleAlert, CircleDashed, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { Bot, Round, Text } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { LOOKS } from '../bot/looks';
import { nameOf } from '../bot/name';
import { text, useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import type { Tone } from '../ui/tone';

const WORDS = {
  waiting: text('Waiting', '等待中'),
  installing: text('Installing…', '正在安装…'),
  installed: text('Installed', '已安装'),
  failed: text('Stopped here', '在此停止'),
  notTried: text('Not tried', '未尝试'),
};

function standingOf(index: number, now: Bot | undefined, round?: Round): [Tone, LucideIcon, Text] {
  if (!round || index < round.done) {
    const kind = now?.situation.kind;
    return kind ? [...LOOKS[kind], SITUATION_WORDS[kind].label] : ['neutral', CircleDashed, WORDS.installed];
  }
  if (index > round.done) return ['neutral', CircleDashed, round.isOver ? WORDS.notTried : WORDS.waiting];
  return round.isOver ? ['bad', CircleAlert, WORDS.failed] : ['info', LoaderCircle, WORDS.installing];
}

function BotLine({ bot, index, round }: { bot: Bot; index: number; round?: Round }) {
  const t = useText();
  const now = useStore((state) => findBot(state, bot.id));
  const [tone, Icon, words] = standingOf(index, now, round);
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
export function RoundList({ bots, round }: { bots: Bot[]; round?: Round }) {
  return (
    <ul className="round" aria-live="polite">
      {bots.map((bot, index) => (
        <BotLine key={bot.id} bot={bot} index={index} round={round} />
      ))}
    </ul>
  );
}
