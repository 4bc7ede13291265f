// Keeps the store's scan, and the progress of the operations in it, up to date.
import { createRescanQueue } from '../../app/common/rescan';
import type { Bot, Operation, Scan } from '../../app/manager/api';
import { attentionOf, CALM, rankOf, type Standing } from '../../app/manager/attention';
import { selectedMachine, waitingPageIdOf } from './machines';
import { bridge } from './manager';
import { installOf, useStore, type State } from './store';

/** With the situation of the copy that the bot's page acts on. */
export const standingOf = (state: State, bot: Bot): Standing => ({
  situation: (installOf(state, bot) ?? bot).situation,
  operation: bot.operation,
});

const rankOfBot = (bot: Bot | undefined) => rankOf(bot ? attentionOf(bot) : null);

/** The bot that most needs attention, else one that could have the card. */
function initialBot(bots: Bot[]): Bot | undefined {
  const [first] = [...bots].sort((one, other) => rankOfBot(one) - rankOfBot(other));
  return rankOfBot(first) < CALM ? first : (bots.find(({ installId }) => installId !== null) ?? first);
}

const firstPage = ({ bots, machines: [machine] = [] }: Scan) =>
  initialBot(bots)?.id ?? (machine ? waitingPageIdOf(machine) : null);

/** Other machines answer after the first scan. Until the user does something, their bots can still be opened on. */
let isOpening = useStore.getState().selectedId === null;

export function endOpening(): void {
  isOpening = false;
}

function selectionAfter({ scan: before, selectedId }: State, scan: Scan): string | null {
  const selected = scan.bots.find(({ id }) => id === selectedId);
  if (!selected && !selectedMachine(scan, selectedId)) return firstPage(scan);
  const arrived = initialBot(scan.bots.filter(({ id }) => !before?.bots.some((bot) => bot.id === id)));
  return isOpening && arrived && rankOfBot(arrived) < rankOfBot(selected) ? arrived.id : selectedId;
}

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
  useStore.setState((state) => {
    const { dialog } = state;
    const isDialogsBotGone = dialog && 'id' in dialog && !scan.bots.some(({ id }) => id === dialog.id);
    return {
      scan,
      scanProblem: null,
      selectedId: selectionAfter(state, scan),
      dialog: isDialogsBotGone ? null : dialog,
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
