// Starts and controls operations. The manager runs them, and the page only shows their progress.
import { OUR_PATCH } from '../../app/common/patch-id';
import type {
  CardSettings,
  Install,
  Method,
  Operation,
  OperationKind,
  OperationCommand,
  RequestOf,
} from '../../app/manager/api';
import { chosenSettings, clearSavedDraft } from './card-settings';
import { bridge } from './manager';
import { rescan } from './scan';
import { findBot, installOf, showProblem, showTab, useStore, type State } from './store';

const METHODS = {
  install: 'install',
  repair: 'repair',
  rollback: 'rollback',
  restore: 'rollback',
  restart: 'restart',
  adopt: 'adopt',
  remove: 'remove',
  practice: 'startPractice',
  fix: 'fix',
  'undo-fix': 'undoFix',
} as const satisfies Record<OperationKind, Method>;

export const isRunning = (
  operation: Operation | null | undefined,
): operation is Operation & { outcome: null } => operation?.outcome === null;

export const canRestart = ({ situation }: Install): boolean =>
  [situation.action, ...situation.others].includes('restart');

/** A bot whose patch an update removed is offered that same patch. */
export const canChoosePatch = ({ packs, status, situation }: Install): boolean =>
  packs.length > 0 && status !== 'patched' && situation.kind !== 'lost';

export function chosenPatch({ patchChoices }: State, install: Install): string {
  // The only install that a patched bundle offers is our card in a pack's place.
  if (install.status === 'patched') return OUR_PATCH;
  const offered = canChoosePatch(install) ? [OUR_PATCH, ...install.packs.map(({ id }) => id)] : [];
  return offered.find((id) => id === patchChoices[install.botId]) ?? install.defaultPatch;
}

/** The unsaved choices that the bot's preview shows. A pack has no settings. */
export function settingsToInstall(state: State, install: Install): Partial<CardSettings> | undefined {
  const bot = findBot(state, install.botId);
  if (!bot?.stateDir || chosenPatch(state, install) !== OUR_PATCH) return undefined;
  const settings = chosenSettings(state, bot);
  return Object.keys(settings).length > 0 ? settings : undefined;
}

/**
 * An install leads from the preview to the overview, and the first one from any tab, since its last steps are there.
 * A user who has gone elsewhere meanwhile stays there.
 */
function showOverview(before: State, botId: string | undefined): void {
  const { selectedId, tab } = useStore.getState();
  const bot = findBot(before, botId);
  if (bot?.practice || selectedId !== botId || tab !== before.tab) return;
  if ((tab ?? 'preview') === 'preview' || installOf(before, bot)?.firstInstall) showTab('overview');
}

/** Calls a method that the manager runs as an operation. Resolves to whether it succeeded. */
export async function runOperation<M extends Method>(method: M, request: RequestOf<M>): Promise<boolean> {
  const before = useStore.getState();
  const botId = 'id' in request ? findBot(before, String(request.id))?.id : undefined;
  showProblem(null);
  // Noted as they appear, because the user may dismiss an outcome before the reply arrives.
  const shownProblems = new Set<string | undefined>();
  const unsubscribe = useStore.subscribe((state) =>
    shownProblems.add((findBot(state, botId) ?? state.scan)?.operation?.outcome?.problem?.code),
  );
  const reply = await bridge.call(method, request);
  const hasWritten = reply.ok || reply.problem.changed;
  if (hasWritten && (method === 'install' || method === 'repair')) showOverview(before, botId);
  await rescan(botId ? [botId] : undefined);
  unsubscribe();
  // A call that was refused before its operation began has no outcome to show the problem.
  if (!reply.ok && !shownProblems.has(reply.problem.code)) showProblem(reply.problem);
  return reply.ok;
}

/** `install` is the bot's copy as it is now, which a write that failed halfway may have changed. */
export function repeat({ kind, request }: Operation, consent: boolean, install?: Install): Promise<boolean> {
  const again = {
    ...Object.fromEntries(Object.entries(request).filter(([key]) => key !== 'unattended')),
    ...('seen' in request && install && { seen: install.sha256 }),
    ...(consent && { consent }),
  };
  const method = METHODS[kind];
  return runOperation(method, again as RequestOf<typeof method>);
}

export async function controlOperation(
  { id: operationId, botId }: Operation,
  command: OperationCommand,
): Promise<void> {
  const reply = await bridge.call('controlOperation', { ...(botId && { id: botId }), operationId, command });
  if (reply.ok) await rescan(botId ? [botId] : []);
  else showProblem(reply.problem);
}

export const install = (target: Install, request: Omit<RequestOf<'install'>, 'id'>): Promise<boolean> =>
  runOperation('install', { id: target.id, ...request });

export async function repair(target: Install, restart: boolean): Promise<void> {
  const settings = settingsToInstall(useStore.getState(), target);
  const isDone = await runOperation('repair', { id: target.id, restart, settings });
  if (isDone && settings) clearSavedDraft(target.botId, settings);
}

/** Restores the original, or the named backup. */
export const rollBack = ({ id, sha256 }: Install, backup?: string): Promise<boolean> =>
  runOperation('rollback', { id, seen: sha256, ...(backup && { backup }) });
