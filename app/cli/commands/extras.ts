// settings, skill and remove: what we keep in a state dir.
import { SETTING_CHOICES, type ChoiceKey } from '../../../patches/card/contract/settings';
import type { BotRemoval } from '../../manager/api';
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
  const removal = await valueOf(run.manager.remove({ restart: run.options.restart }));
  const { changed, kept, bots } = removal;
  const [failure] = bots.flatMap(({ problem }) => (problem ? stopFor(problem) : []));
  return {
    json: {
      changed,
      kept,
      restartNeeded: bots.filter(({ restartNeeded }) => restartNeeded).map(({ stateDir }) => stateDir),
      restarts: bots.flatMap(({ restart }) => (restart ? restartJson(restart) : [])),
      results: bots.map(({ problem, restart, ...bot }) => ({
        ...bot,
        restart: restart && restartJson(restart),
        error: problem && toNote(problem),
      })),
      error: failure?.note,
    },
    show() {
      if (!changed && !failure) return print('There is nothing of ours to remove.');
      bots.forEach(showRemoval);
    },
    exitCode: failure?.exitCode,
  };
}

function showRemoval({
  name,
  stateDir,
  problem,
  kept,
  keptSettings,
  restart,
  restartNeeded,
}: BotRemoval): void {
  const subject = stateDir ? `${name} (${stateDir})` : name;
  if (problem) {
    warn(`${subject}: not removed.`);
    return stopFor(problem, stateDir ? ['--state-dir', stateDir] : []).show();
  }
  print(`${subject}: the patch is rolled back, and what we added is deleted.`);
  for (const path of kept) print(`Kept, since it may be the only copy of someone’s edits: ${path}`);
  if (restart) showRestart(restart);
  if (restartNeeded) print('Its gateway runs the patch until it is restarted.');
  if (keptSettings)
    print(
      `Kept until then, since that patch obeys it: ${keptSettings}. After the restart, run remove again.`,
    );
}
