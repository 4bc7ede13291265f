import { ListChecks } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Machine, Scan } from '../../app/manager/api';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { BotList } from '../bot/BotList';
import { openDialog, select, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { needsInstall } from './bulk-targets';
import { isOn, selectedMachine, pageIdOf } from '../state/machines';
import { KINDS, SERVER_WORDS, STATES } from './words';
import './servers.css';

const NO_BOT = text('No Feishu bot here', '这里没有飞书机器人');

function MachineGroup({ machine, scan }: { machine: Machine; scan: Scan }) {
  const t = useText();
  const { id, kind, name, within, state, lastSeen } = machine;
  const bots = scan.bots.filter(({ machineId }) => machineId === id);
  const hasBots = scan.bots.some((bot) => isOn(machine, bot.id));
  const isShown = useStore(
    (now) => now.page === 'bots' && selectedMachine(now.scan, now.selectedId)?.id === id,
  );
  const [Icon, kindName] = KINDS[kind];
  return (
    <div className="machine" data-nested={within !== null || undefined}>
      <button
        type="button"
        className="bot-row machine-row"
        title={`${t(kindName)}: ${name}`}
        aria-current={isShown && 'page'}
        onClick={() => select(pageIdOf(machine))}
      >
        <strong>
          <Icon aria-hidden />
          {name}
        </strong>
        {!hasBots && (
          <span className="bot-row-status small" data-tone={state === 'offline' ? 'warn' : 'neutral'}>
            {t(state === 'online' ? NO_BOT : STATES[state])}
          </span>
        )}
        {state === 'offline' && lastSeen !== null && (
          <span className="muted small">
            {t(SERVER_WORDS.lastSeen)}
            <Time at={lastSeen} />
          </span>
        )}
      </button>
      {bots.length > 0 && <BotList label={name} bots={bots} />}
    </div>
  );
}

/** The other machines and their bots, below this computer's in the sidebar. */
export function MachineList() {
  const t = useText();
  const scan = useStore((state) => state.scan);
  if (!scan) return null;
  return (
    <>
      {scan.machines?.map((machine) => (
        <MachineGroup key={machine.id} machine={machine} scan={scan} />
      ))}
      {scan.bots.filter(needsInstall).length > 1 && (
        <div className="machine">
          <Button look="quiet" icon={ListChecks} onClick={() => openDialog({ type: 'install-all' })}>
            {t(SERVER_WORDS.installOnAll)}
          </Button>
        </div>
      )}
    </>
  );
}
