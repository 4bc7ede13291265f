import { LoaderCircle } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Bot } from '../../app/manager/api';
import { OPERATION_WORDS } from '../../app/manager/operation-words';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { SITUATION_STYLES } from '../labels/situation-styles';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { isRunning } from '../state/operations';
import { installOf, select, useStore } from '../state/store';
import { selectWithArrowKeys } from '../ui/arrow-keys';

function BotRow({ bot, isTabStop }: { bot: Bot; isTabStop: boolean }) {
  const t = useText();
  const { id, agents, hint, operation } = bot;
  const install = useStore((state) => installOf(state, bot));
  const isShown = useStore((state) => state.page === 'bots' && state.selectedId === id);
  const { kind } = (install ?? bot).situation;
  const isBusy = isRunning(operation);
  const [tone, Icon] = isBusy ? ['info', LoaderCircle] : SITUATION_STYLES[kind];
  const facts = [hint, install?.version, agents.join(', ')].filter(Boolean).join(' · ');
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isShown) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isShown]);
  return (
    <button
      ref={row}
      type="button"
      role="option"
      className="bot-row"
      title={bot.stateDir ?? undefined}
      aria-selected={isShown}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => select(id)}
    >
      <strong className="clipped">{t(nameOf({ ...bot, hint: null, machineName: undefined }))}</strong>
      <span className="clipped muted small">{facts}</span>
      <span className="bot-row-status small" data-tone={tone}>
        <Icon className={isBusy ? 'spin' : undefined} aria-hidden />
        {t(isBusy ? OPERATION_WORDS[operation.kind].running : SITUATION_WORDS[kind].label)}
      </span>
    </button>
  );
}

export function BotList({ label, bots }: { label: string; bots: Bot[] }) {
  const selectedId = useStore((state) => state.selectedId);
  const tabStop = bots.find(({ id }) => id === selectedId) ?? bots[0];
  return (
    <div
      role="listbox"
      aria-label={label}
      onKeyDown={(event) => selectWithArrowKeys(event, 'ArrowUp', 'ArrowDown')}
    >
      {bots.map((bot) => (
        <BotRow key={bot.id} bot={bot} isTabStop={bot === tabStop} />
      ))}
    </div>
  );
}
