// Keeps the store's scan, and the progress of the operations in it, up to date.
import { createRescanQueue } from '../../app/common/rescan';
import type { Bot, Operation, Scan } from '../../app/manager/api';
import { selectedMachine, waitingPageIdOf } from './machines';
import { bridge } from './manager';
import { useStore } from './store';

/** What the window opens on: a bot that has lost its card, else one that could have it. */
const initialBot = (bots: Bot[]) =>
  bots.find(({ situation }) => situation.kind === 'lost' || situation.kind === 'lost-pack') ??
  bots.find(({ installId }) => installId !== null) ??
  bots[0];

const firstPage = ({ bots, machines: [machine] = [] }: Scan) =>
  initialBot(bots)?.id ?? (machine ? waitingPageIdOf(machine) : null);

function withOperation(scan: Scan, update: Operation): Scan {
  const latestOf = (known: Operation | null) =>
    known?.id === update.id && (known.outcome || known.begun.length > update.begun.length) ? known : update;
  if (update.botId === null) return { ...scan, operation: latestOf(scan.operation) };
  const bots = scan.bots.map((bot) =>
    bot.id === update.botId ? { ...bot, operation: latestOf(bot.operation) } : bot,
  );
  return { ...scan, bots };
}

function storeScan(scan: Scan): void {
  useStore.setState(({ selectedId, dialog }) => {
    const isListed = (id: string | null) => scan.bots.some((bot) => bot.id === id);
    return {
      scan,
      scanProblem: null,
      selectedId: isListed(selectedId) || selectedMachine(scan, selectedId) ? selectedId : firstPage(scan),
      dialog: dialog && 'id' in dialog && !isListed(dialog.id) ? null : dialog,
    };
  });
}

/** The reply to a scan may be older than these. */
let updatesDuringScan: Operation[] = [];

/** Resolves once a scan that began after this call is in the store. Calls made during a scan share the next. */
export const rescan = createRescanQueue(async (bots) => {
  updatesDuringScan = [];
  const reply = await bridge.call('scan', bots ? { bots } : {});
  if (reply.ok) storeScan(updatesDuringScan.reduce(withOperation, reply.value));
  else useStore.setState({ scanProblem: reply.problem });
});

/** An outcome waits for the scan that follows it, so that it is shown with the state that it led to. */
export function applyOperationUpdate(operation: Operation): void {
  if (operation.outcome) return;
  updatesDuringScan.push(operation);
  useStore.setState(({ scan }) => ({ scan: scan && withOperation(scan, operation) }));
}
