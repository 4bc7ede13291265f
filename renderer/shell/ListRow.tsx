import { Unplug } from 'lucide-react';
import { useEffect, useRef, type ComponentProps } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { text } from '../../app/common/text';
import type { Bot, Machine } from '../../app/manager/api';
import { machineNameOf, shortNameOf } from '../labels/bot-name';
import { styleOf } from '../labels/situation-styles';
import { StatusLabel } from '../labels/StatusLabel';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { KINDS, SERVER_WORDS, STATES } from '../servers/words';
import { isOn } from '../state/machines';
import { standingOf } from '../state/scan';
import { installOf, select, useStore } from '../state/store';
import { attentionOfMachine } from './list-rows';

const NO_BOT = text('No Feishu bot here', '这里没有飞书机器人');

interface OptionProps {
  id: string;
  isShown: boolean;
  isTabStop: boolean;
  isIndented: boolean;
}

interface RowProps extends OptionProps {
  /** It is not under its machine's name, and so has to say where it is. */
  isOutOfGroup: boolean;
}

function Option({ id, isShown, isTabStop, isIndented, ...rest }: OptionProps & ComponentProps<'button'>) {
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isShown) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isShown]);
  return (
    <button
      ref={row}
      type="button"
      role="option"
      data-id={id}
      data-indented={isIndented || undefined}
      aria-selected={isShown}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => select(id)}
      {...rest}
    />
  );
}

export function BotRow({ bot, isOutOfGroup, ...option }: RowProps & { bot: Bot }) {
  const t = useText();
  const version = useStore((state) => installOf(state, bot)?.version);
  const standing = useStore(useShallow((state) => standingOf(state, bot)));
  const place = [isOutOfGroup && t(machineNameOf(bot)), bot.hint].filter(Boolean).join(' · ');
  return (
    <Option {...option} className="list-row bot-row" title={bot.stateDir ?? undefined}>
      <strong className="clipped">{t(shortNameOf(bot))}</strong>
      {place && <span className="muted small">{place}</span>}
      <span className="bot-row-facts clipped muted small">
        {[version, bot.agents.join(', ')].filter(Boolean).join(' · ')}
      </span>
      <StatusLabel {...styleOf(standing)} />
    </Option>
  );
}

export function MachineRow({ machine, isOutOfGroup, ...option }: RowProps & { machine: Machine }) {
  const t = useText();
  const { kind, name, within, state, lastSeen } = machine;
  const hasBots = useStore(({ scan }) => scan?.bots.some((bot) => isOn(machine, bot.id)));
  const attention = attentionOfMachine(machine);
  const [Icon, kindName] = KINDS[kind];
  return (
    <Option
      {...option}
      className="list-row machine-row"
      title={`${t(kindName)}: ${name}`}
      data-heading={!isOutOfGroup || undefined}
    >
      <strong>
        <Icon aria-hidden />
        {name}
      </strong>
      {isOutOfGroup && within !== null && <span className="muted small">{within}</span>}
      {attention && <StatusLabel tone="warn" icon={Unplug} label={attention.label} />}
      {!attention && !hasBots && (
        <span className="muted small">{t(state === 'online' ? NO_BOT : STATES[state])}</span>
      )}
      {attention && lastSeen !== null && (
        <span className="muted small">
          {t(SERVER_WORDS.lastSeen)}
          <Time at={lastSeen} />
        </span>
      )}
    </Option>
  );
}
