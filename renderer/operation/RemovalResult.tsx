import { X } from 'lucide-react';
import { sentences, text } from '../../app/common/text';
import type { BotRemoval, Removal, Text } from '../../app/manager/api';
import { ACTIONS } from '../advice/ActionButton';
import { TechnicalDetail } from '../advice/TechnicalDetail';
import { nameOf } from '../labels/bot-name';
import { Forward } from '../fixes/Forward';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { ASK_AGAIN, discardedWords } from './discarded';

const WORDS = {
  complete: text('Removed.', '已移除。'),
  partial: text('Not everything was removed.', '未能全部移除。'),
  left: text(
    'A bot that is not done keeps its backups and settings, and this app keeps its own.',
    '未完成的机器人仍保留备份和设置，本应用的设置也未删除。',
  ),
  notDone: text('Not removed.', '未移除。'),
  nothing: text('There was nothing to remove.', '没有需要移除的内容。'),
  restartNeeded: text('The bot keeps the card until it restarts.', '机器人在重启前仍会使用卡片。'),
  keptSettings: text(
    'Its card settings were kept, so that what you hid stays hidden.',
    '卡片设置已保留，你隐藏的内容不会显示出来。',
  ),
  kept: text('Backups that hold someone’s own edits were kept.', '含有他人修改的备份已保留。'),
};

const remarksOn = ({ restartNeeded, keptSettings, kept, discarded }: BotRemoval): Text[] => [
  ...(discarded > 0 ? [discardedWords(discarded), ASK_AGAIN] : []),
  ...(restartNeeded ? [WORDS.restartNeeded] : []),
  ...(keptSettings ? [WORDS.keptSettings] : []),
  ...(kept.length > 0 ? [WORDS.kept] : []),
];

function BotResult({ result }: { result: BotRemoval }) {
  const t = useText();
  const bot = useStore((state) => findBot(state, result.botId));
  const { problem, changed } = result;
  const words = problem
    ? [WORDS.notDone, problem.what, problem.next, ...remarksOn(result)]
    : [changed ? WORDS.complete : WORDS.nothing, ...remarksOn(result)];
  return (
    <li>
      <b>{t(nameOf(bot ?? result))}</b> · {t(sentences(...words))}
      <TechnicalDetail detail={problem?.detail} />
      {problem?.command && bot && <Forward advice={problem} bot={bot} />}
    </li>
  );
}

interface Props {
  removal: Removal;
  /** Each bot is then named. */
  isOfAll: boolean;
  again: (consent: boolean) => void;
  onDismiss: () => void;
}

export function RemovalResult({ removal: { complete, bots }, isOfAll, again, onDismiss }: Props) {
  const t = useText();
  const actions = (
    <>
      {!complete && <Button onClick={() => again(false)}>{t(ACTIONS.retry)}</Button>}
      <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={onDismiss} />
    </>
  );
  return (
    <Notice
      tone={complete && bots.every(({ discarded }) => discarded === 0) ? 'good' : 'warn'}
      role="alert"
      title={t(complete ? WORDS.complete : WORDS.partial)}
      actions={actions}
    >
      {!complete && t(WORDS.left)}
      {isOfAll ? (
        <ul className="notice-list">
          {bots.map((result) => (
            <BotResult key={result.botId} result={result} />
          ))}
        </ul>
      ) : (
        t(sentences(...bots.flatMap(remarksOn)))
      )}
    </Notice>
  );
}
