import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { text } from '../../app/common/text';
import type { Scan } from '../../app/manager/api';
import { CALM } from '../../app/manager/attention';
import { THIS_COMPUTER } from '../labels/bot-name';
import { useText } from '../language/text';
import { pageIdOf, selectedMachine } from '../state/machines';
import { isRunning } from '../state/operations';
import { select, useStore, type State } from '../state/store';
import { selectWithArrowKeys } from '../ui/arrow-keys';
import { arrange, needingAttention, ranksOf, rowsOf, type Ranks, type Row } from './list-rows';
import { BotRow, MachineRow } from './ListRow';
import './BotList.css';

const WORDS = {
  count: (count: number) =>
    text(`${count} ${count === 1 ? 'needs' : 'need'} attention`, `${count} 个需要处理`),
  rest: text('Other bots', '其他机器人'),
};

/** Says how many need attention, and leads to the first. With none, it is only `label`. */
export function ListTitle({ label }: { label: string }) {
  const t = useText();
  const ranks = useStore(useShallow(ranksOf));
  const ids = needingAttention(ranks);
  const [first] = ids;
  if (first === undefined) return label;
  function showFirst(id: string) {
    select(id);
    document.querySelector('.sidebar-bots')?.scrollTo(0, 0);
  }
  return (
    <button type="button" className="badge attention-count" data-tone="warn" onClick={() => showFirst(first)}>
      {t(WORDS.count(ids.length))}
    </button>
  );
}

/** The ranks to draw by. A row keeps its place while the list is in use, and while its operation runs. */
function useSteadyRanks(rows: Row[], isInUse: boolean): Ranks {
  const latest = useStore(useShallow(ranksOf));
  const [drawn, setDrawn] = useState(latest);
  const keepsPlace = (row: Row) => isInUse || ('bot' in row && isRunning(row.bot.operation));
  const ranks = Object.fromEntries(
    rows.map((row) => [row.id, (keepsPlace(row) ? drawn : latest)[row.id] ?? CALM]),
  );
  if (rows.some(({ id }) => ranks[id] !== drawn[id])) setDrawn(ranks);
  return ranks;
}

function selectedRowId({ scan, selectedId }: State): string | null {
  const machine = selectedMachine(scan, selectedId);
  return machine ? pageIdOf(machine) : selectedId;
}

export function BotList({ label, scan }: { label: string; scan: Scan }) {
  const t = useText();
  const selectedId = useStore(selectedRowId);
  const isPageShown = useStore((state) => state.page === 'bots');
  const [hasPointer, setHasPointer] = useState(false);
  const [focusedId, setFocusedId] = useState<string>();
  const rows = rowsOf(scan);
  // A row that goes takes the focus with it, and no event says so.
  const hasKeyboard = rows.some(({ id }) => id === focusedId);
  const { top, rest } = arrange(rows, useSteadyRanks(rows, hasPointer || hasKeyboard), selectedId);
  const hasMachines = rows.some((row) => 'machine' in row);
  const shown = [...top, ...rest];
  const tabStop = shown.find(({ id }) => id === selectedId) ?? shown[0];

  function draw(row: Row) {
    const isOutOfGroup = hasMachines && top.includes(row);
    const shared = {
      id: row.id,
      isShown: isPageShown && row.id === selectedId,
      isTabStop: row === tabStop,
      isIndented: row.isNested && !isOutOfGroup,
      isOutOfGroup,
    };
    return 'bot' in row ? (
      <BotRow key={row.id} {...shared} bot={row.bot} />
    ) : (
      <MachineRow key={row.id} {...shared} machine={row.machine} />
    );
  }
  const hasOwnBots = rest[0] !== undefined && 'bot' in rest[0];
  // A listbox may hold only options.
  const heading = hasOwnBots && (hasMachines || top.length > 0) && (
    <div key="heading" className="list-heading" aria-hidden>
      {t(hasMachines ? THIS_COMPUTER : WORDS.rest)}
    </div>
  );

  return (
    <div
      role="listbox"
      className="bot-list"
      aria-label={label}
      onKeyDown={(event) => selectWithArrowKeys(event, 'ArrowUp', 'ArrowDown')}
      onPointerEnter={() => setHasPointer(true)}
      onPointerLeave={() => setHasPointer(false)}
      onFocus={({ target }) => setFocusedId(target.matches(':focus-visible') ? target.dataset.id : undefined)}
      onBlur={() => setFocusedId(undefined)}
    >
      {/* One array, so that a row which changes group is the same element and keeps the focus. */}
      {[...top.map(draw), heading, ...rest.map(draw)]}
    </div>
  );
}
