// settings, skill and remove: what we keep in a state dir.
import { SETTING_CHOICES, type ChoiceKey } from '../../../patches/card/contract/settings';
import type { RestartOutcome } from '../../manager/api';
import { several, type Invocation, type Reply } from '../invocation';
import { misuse, noteLines, stopFor, toNote, valueOf } from '../outcome';
import { print, printTable, warn } from '../terminal';
import { restartJson, showRestart } from './write';

const KEYS = Object.keys(SETTING_CHOICES) as ChoiceKey[];

export async function settings(run: Invocation, name?: string, value?: string): Promise<Reply> {
  const key = KEYS.find((known) => known === name);
  if (name !== undefined && !key)
    throw misuse(`There is no setting “${name}”. The settings are ${KEYS.join(', ')}.`);
  if (key && value !== undefined && !SETTING_CHOICES[key].some((choice) => choice === value)) {
    throw misuse(`${key} cannot be “${value}”. It takes ${SETTING_CHOICES[key].join(', ')}.`);
  }
  const install = await run.oneStateDir();
  const call = (set?: object) => run.valueFor(install, run.manager.settings({ id: install.id, set }));
  const before = await call();
  const set = key && value !== undefined ? { [key]: value } : undefined;
  const after = set ? await call(set) : before;
  // Saving writes the whole file anew.
  const found = set ? [] : (await run.scan()).warnings.filter(({ code }) => code === 'broken-settings');
  const warnings = found.map((advice) => toNote(advice));
  return {
    json: { changed: KEYS.some((known) => before[known] !== after[known]), settings: after, warnings },
    show() {
      for (const note of warnings) warn(...noteLines(['yellow', 'warning:'], note));
      if (!key)
        printTable(KEYS.map((known) => [known, after[known], `(${SETTING_CHOICES[known].join(', ')})`]));
      else
        print(set ? `${key} is ${after[key]}, from the next message on. No restart is needed.` : after[key]);
    },
  };
}

export async function skill(run: Invocation, verb: 'add' | 'remove'): Promise<Reply> {
  const install = await run.oneStateDir();
  const present = verb === 'add';
  const outcome = await run.valueFor(install, run.manager.skill({ id: install.id, present }));
  const said = present
    ? `The skill is in ${outcome.path}. In a new chat session, send /feishu_patch or ask the bot whether the patch is on.`
    : outcome.changed
      ? 'The skill is removed.'
      : 'There is no skill of ours to remove.';
  return { json: outcome, show: () => print(said) };
}

export async function remove(run: Invocation): Promise<Reply> {
  const { installs } = await run.scan();
  const inUse = installs.filter(({ active }) => active !== false);
  if (!run.options.all && new Set(inUse.map(({ stateDir, bundle }) => stateDir ?? bundle)).size > 1)
    throw several(inUse);
  const { changed, kept, restartNeeded } = await valueOf(run.manager.remove({}));
  const restarts: RestartOutcome[] = [];
  for (const id of run.options.restart ? restartNeeded : []) {
    const restarted = await run.manager.restart({ id });
    if (!restarted.ok) throw stopFor({ ...restarted.problem, changed });
    restarts.push(restarted.value);
  }
  const waiting = installs.filter(
    ({ id }) => restartNeeded.includes(id) && restarts[restartNeeded.indexOf(id)]?.result !== 'healthy',
  );
  return {
    json: {
      changed,
      kept,
      restartNeeded: waiting.map(({ stateDir }) => stateDir),
      restarts: restarts.map(restartJson),
    },
    show() {
      print(
        changed
          ? 'The patch is rolled back, and all that we added is deleted.'
          : 'There is nothing of ours to remove.',
      );
      for (const path of kept) print(`Kept, since it may be the only copy of someone’s edits: ${path}`);
      restarts.forEach(showRestart);
      for (const { stateDir } of waiting)
        print(`The gateway of ${stateDir} runs the patch until it is restarted.`);
    },
  };
}
