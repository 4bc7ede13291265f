// What the user can do to an install. Each acts on the install as the window shows it at that moment.
import type { Install, OperationStep, WriteOutcome } from '../../app/manager/api';
import { bridge } from './manager';
import { runTask, type Ending } from './tasks';
import { findInstall, showTab, useStore, type State } from './store';

const CHECKING: OperationStep[] = ['identify', 'seam', 'rehearse', 'pin'];
const WRITING: OperationStep[] = ['check', 'backup', 'patch', 'verify'];
const RESTARTING: OperationStep[] = ['restart', 'health'];

const shown = (id: string) => findInstall(useStore.getState(), id);

const written = ({ after, backup, restart }: WriteOutcome): Ending => ({
  sha256: after,
  backup,
  advice: restart?.advice,
});

export const canRestart = ({ practice, gateway, active }: Install): boolean =>
  !practice && active !== false && gateway !== 'not-running';

/** Ours is the default, wherever it can be used. */
export const chosenPack = ({ packChoices }: State, { id, support, packs }: Install): string | undefined =>
  packs.find((pack) => pack.id === packChoices[id])?.id ?? (support ? undefined : packs[0]?.id);

export function choosePack(id: string, packId: string | undefined): void {
  useStore.setState(({ packChoices }) => ({ packChoices: { ...packChoices, [id]: packId } }));
}

function offerTestMessage(id: string): void {
  if (useStore.getState().selectedId === id && shown(id)?.practice === false) showTab('test');
}

export async function install(id: string, restart: boolean, seen?: string): Promise<void> {
  const target = shown(id);
  if (!target) return;
  const packId = chosenPack(useStore.getState(), target);
  const done = await runTask(
    id,
    {
      kind: 'install',
      plan: [...WRITING, ...(restart ? RESTARTING : [])],
      again: () => void install(id, restart),
    },
    () => bridge.call('install', { id, seen: seen ?? target.sha256, restart, ...(packId && { packId }) }),
    written,
  );
  if (done) offerTestMessage(id);
}

export async function repair(id: string, restart: boolean, consent = false): Promise<void> {
  const plan = [...(shown(id)?.support ? [] : CHECKING), ...WRITING, ...(restart ? RESTARTING : [])];
  const done = await runTask(
    id,
    { kind: 'repair', plan, again: (agreed) => void repair(id, restart, agreed || consent) },
    () => bridge.call('repair', { id, restart, consent }),
    written,
  );
  if (done) offerTestMessage(id);
}

/** Restores the original, or the named backup. */
export async function rollBack(id: string, backup?: string): Promise<void> {
  const target = shown(id);
  if (!target) return;
  await runTask(
    id,
    { kind: backup ? 'restore' : 'rollback', plan: WRITING, again: () => void rollBack(id, backup) },
    () => bridge.call('rollback', { id, seen: target.sha256, ...(backup && { backup }) }),
    written,
  );
}

export async function restart(id: string): Promise<void> {
  await runTask(
    id,
    { kind: 'restart', plan: RESTARTING, again: () => void restart(id) },
    () => bridge.call('restart', { id }),
    ({ advice }) => ({ sha256: shown(id)?.sha256, advice }),
  );
}

export async function checkCompatibility(id: string, consent = false): Promise<void> {
  await runTask(
    id,
    { kind: 'adopt', plan: CHECKING, again: (agreed) => void checkCompatibility(id, agreed || consent) },
    () => bridge.call('adopt', { id, consent }),
    (adoption) => ({ sha256: adoption.install.sha256 }),
  );
}
