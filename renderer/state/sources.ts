// Where installs and patches come from: added folders, the practice install and imported packs.
import { MAX_ZIP_BYTES } from '../../app/common/limits';
import type { Pack, Problem, Result, Scan } from '../../app/manager/api';
import { text } from '../language/text';
import { bridge } from './manager';
import { loadPreferences } from './preferences';
import { acceptScan } from './scan';
import { select, showProblem, useStore } from './store';
import { dismissTask, PRACTICE_TASK, runTask } from './tasks';

/** A path on the manager's machine, or a zip that a browser holds. */
export type PackSource = string | File;

const refusal = (code: Problem['code'], what: Problem['what']): Result<never> => ({
  ok: false,
  problem: {
    code,
    subject: {},
    what,
    next: text('Choose the patch pack’s own zip file.', '请选择补丁包本身的 zip 文件。'),
    action: 'none',
    changed: false,
  },
});

/** Shows the install that the folder holds. Resolves to the problem, if there is one. */
export async function addFolder(path: string): Promise<Problem | null> {
  const known = new Set(useStore.getState().scan?.installs.map(({ id }) => id));
  const reply = await bridge.call('addFolder', { path });
  if (!reply.ok) return reply.problem;
  acceptScan(reply.value);
  const fresh = reply.value.installs.filter(({ id }) => !known.has(id));
  const added = fresh.find(({ active }) => active !== false) ?? fresh[0];
  if (added) select(added.id);
  await loadPreferences();
  return null;
}

async function dropSource(call: Promise<Result<Scan>>): Promise<void> {
  const reply = await call;
  if (!reply.ok) return showProblem(reply.problem);
  acceptScan(reply.value);
  await loadPreferences();
}

export const forgetFolder = (path: string): Promise<void> =>
  dropSource(bridge.call('forgetFolder', { path }));
export const endPractice = (): Promise<void> => dropSource(bridge.call('endPractice', {}));

export async function startPractice(): Promise<void> {
  const done = await runTask(
    PRACTICE_TASK,
    { kind: 'practice', plan: ['download'], again: () => void startPractice() },
    () => bridge.call('startPractice', {}),
    () => ({}),
  );
  if (done) dismissTask(PRACTICE_TASK);
}

const base64Of = (file: File) =>
  new Promise<string | null>((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : null);
    reader.readAsDataURL(file);
  });

/** Without consent the pack is only read and verified. */
export async function importPack(source: PackSource, consent: boolean): Promise<Result<Pack>> {
  if (typeof source === 'string') return bridge.call('importPack', { path: source, consent });
  if (source.size > MAX_ZIP_BYTES) {
    return refusal('too-large', text('That file is larger than 20 MB.', '该文件超过 20 MB。'));
  }
  const zipBase64 = await base64Of(source);
  if (zipBase64 === null) return refusal('bad-pack', text('That file cannot be read.', '无法读取该文件。'));
  return bridge.call('importPack', { name: source.name, zipBase64, consent });
}
