// Keeps the store's scan fresh, and the operations in it as far along as the manager has said.
import { createRescanQueue } from '../../app/common/rescan';
import type { Bot, Operation, Scan } from '../../app/manager/api';
import { machineShown, pageIdOf } from './machines';
import { bridge } from './manager';
import { useStore } from './store';

/** What the window opens on: a bot that has lost its card, else one that could have it. */
const mostPressing = (bots: Bot[]) =>
  bots.find(({ situation }) => situation.kind === 'lost' || situation.kind === 'lost-pack') ??
  bots.find(({ installId }) => installId !== null) ??
  bots[0];

/** A server that has yet to answer stands for whichever of its bots will come first. */
const firstPage = ({ bots, machines: [machine] = [] }: Scan) =>
  mostPressing(bots)?.id ?? (machine ? pageIdOf(machine) + (machine.state === 'online' ? '' : '*') : null);

function withOperation(scan: Scan, heard: Operation): Scan {
  const latestOf = (known: Operation | null) =>
    known?.id === heard.id && (known.outcome || known.begun.length > heard.begun.length) ? known : heard;
  if (heard.botId === null) return { ...scan, operation: latestOf(scan.operation) };
  const bots = scan.bots.map((bot) =>
    bot.id === heard.botId ? { ...bot, operation: latestOf(bot.operation) } : bot,
  );
  return { ...scan, bots };
}

export function acceptScan(scan: Scan): void {
  useStore.setState(({ selectedId, dialog }) => {
    const isListed = (id: string | null) => scan.bots.some((bot) => bot.id === id);
    return {
      scan,
      scanProblem: null,
      selectedId: isListed(selectedId) || machineShown(scan, selectedId) ? selectedId : firstPage(scan),
      dialog: dialog && 'id' in dialog && !isListed(dialog.id) ? null : dialog,
    };
  });
}

/** The reply to a scan may be older than these. */
let heardSinceAsking: Operation[] = [];

/** Resolves once a scan that began after this call is in the store. Calls made during a scan share the next. */
export const rescan = createRescanQueue(async (bots) => {
  heardSinceAsking = [];
  const reply = await bridge.call('scan', bots ? { bots } : {});
  if (reply.ok) acceptScan(heardSinceAsking.reduce(withOperation, reply.value));
  else useStore.setState({ scanProblem: reply.problem });
});

/** An outcome waits for the scan that follows it, so that it is shown with the state that it led to. */
export function noteOperation(operation: Operation): void {
  if (operation.outcome) return;
  heardSinceAsking.push(operation);
  useStore.setState(({ scan }) => ({ scan: scan && withOperation(scan, operation) }));
}
