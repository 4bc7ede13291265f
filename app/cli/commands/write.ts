// install, rollback, repair and restart.
import type { Install, RestartOutcome, Result, WriteOutcome } from '../../manager/api';
import type { Invocation, Reply } from '../invocation';
import { commandFor, noteLines, Stop, stopFor, toNote } from '../outcome';
import { print, warn } from '../terminal';

const FIRST_INSTALL = `
The card shows what the agent does, which a chat did not see before with verbose off. By default direct chats see
each tool's target and output, and groups see only tool names. To hide them everywhere:
  feishu-patch settings toolDetail never`;

/** After these, patching the next gateway is not worth the risk. */
const ENDS_THE_ROUND = ['rolled-back', 'unhealthy'];

export const restartJson = ({ result, advice }: RestartOutcome) => ({
  result,
  advice: advice && toNote(advice),
});

export function showRestart({ advice }: RestartOutcome): void {
  if (advice) print(...noteLines(['yellow', 'note:'], toNote(advice)));
  else print(['green', 'The gateway has loaded the plugin anew, and is healthy.']);
}

interface Verbs {
  done: string;
  would: string;
  idle: string;
}

function showWrite(run: Invocation, was: Install, outcome: WriteOutcome, verbs: Verbs): void {
  const { changed, dryRun, before, after, backup, restart, install } = outcome;
  const subject = `${install.profile} (plugin ${install.version}): ${install.bundle}`;
  if (before === after) print(`${verbs.idle} ${subject}`);
  else print(['green', dryRun ? verbs.would : verbs.done], ` ${subject}\n  sha256  ${after}`);
  if (backup) print(`  backup  ${backup}`);
  if (install.active === false) warn(['yellow', 'warning:'], ' OpenClaw does not load this copy.');
  else if (restart) showRestart(restart);
  else if (install.gateway === 'restart-needed' || (changed && install.patch && install.gateway !== 'live')) {
    const when =
      install.gateway === 'restart-needed' ? 'Restart the gateway' : 'If the gateway runs, restart it';
    print(`${when} for this to take effect:\n  `, ['bold', commandFor('restart', run.where(install)) ?? '']);
  }
  if (changed && was.firstInstall && install.patch?.by === 'us') print(FIRST_INSTALL);
}

type Work = (install: Install) => Promise<Result<WriteOutcome>>;

const replyFor = (run: Invocation, was: Install, outcome: WriteOutcome, verbs: Verbs): Reply => ({
  json: { ...outcome, restart: outcome.restart && restartJson(outcome.restart) },
  show: () => showWrite(run, was, outcome, verbs),
});

async function writeOne(run: Invocation, install: Install, work: Work, verbs: Verbs): Promise<Reply> {
  return replyFor(run, install, await run.valueFor(install, work(install)), verbs);
}

/** One after another. A refusal does not hold up the rest. */
async function writeEach(
  run: Invocation,
  installs: Install[],
  work: Work,
  verbs: Verbs,
  stopOn = ENDS_THE_ROUND,
): Promise<Reply> {
  const results: (Reply | Stop)[] = [];
  const json: Record<string, unknown>[] = [];
  for (const install of installs) {
    const result = await work(install);
    const reply = result.ok
      ? replyFor(run, install, result.value, verbs)
      : stopFor(result.problem, run.where(install));
    results.push(reply);
    json.push({ install, ...(reply instanceof Stop ? reply.toJSON() : reply.json) });
    if (!run.options.json) {
      if (!result.ok) warn(`${install.profile}: ${install.bundle}`);
      reply.show();
    }
    if (!result.ok && stopOn.includes(result.problem.code)) break;
  }
  const skipped = installs.slice(results.length);
  const failure = results.find((reply) => reply instanceof Stop);
  return {
    json: { changed: json.some((result) => result.changed), results: json, skipped, error: failure?.note },
    show() {
      if (installs.length === 0) print('Nothing to do.');
      for (const { profile, bundle } of skipped) warn(`Not tried, after that failure: ${profile}: ${bundle}`);
    },
    exitCode: failure?.exitCode,
  };
}

export async function install(run: Invocation): Promise<Reply> {
  const { all, dryRun, restart, pack: packId, yes: consent } = run.options;
  const work: Work = ({ id, sha256: seen }) =>
    run.manager.install({ id, seen, dryRun, restart, packId, consent });
  const verbs = { done: 'Patched', would: 'Would patch', idle: 'Already patched:' };
  return all
    ? writeEach(run, await run.candidates(), work, verbs)
    : writeOne(run, await run.one(), work, verbs);
}

export async function rollback(run: Invocation): Promise<Reply> {
  const { all, dryRun, restart, backup } = run.options;
  const work: Work = ({ id, sha256: seen }) => run.manager.rollback({ id, seen, dryRun, restart, backup });
  const verbs =
    backup === undefined
      ? { done: 'Rolled back', would: 'Would roll back', idle: 'Already the original:' }
      : { done: 'Restored', would: 'Would restore', idle: 'Already as in that backup:' };
  if (!all) return writeOne(run, await run.one(), work, verbs);
  const due = (await run.scan()).installs.filter(({ active, patch }) => active !== false || patch);
  // With none, `candidates` fails and says where we looked. No failure ends a round of rollbacks.
  return writeEach(run, due.length > 0 ? due : await run.candidates(), work, verbs, []);
}

export async function repair(run: Invocation): Promise<Reply> {
  const { restart } = run.options;
  const due = (await run.scan()).installs.filter(
    ({ lost, gateway }) => lost || (restart && gateway === 'restart-needed'),
  );
  const work: Work = ({ id }) => run.manager.repair({ id, restart, unattended: true });
  return writeEach(run, due, work, {
    done: 'Repaired',
    would: 'Would repair',
    idle: 'Only a restart was owed:',
  });
}

export async function restart(run: Invocation): Promise<Reply> {
  const chosen = await run.oneStateDir();
  const outcome = await run.valueFor(chosen, run.manager.restart({ id: chosen.id }));
  const json = { changed: outcome.result === 'healthy', restart: restartJson(outcome) };
  if (outcome.result === 'manual' && outcome.advice) throw new Stop(toNote(outcome.advice), json);
  return { json, show: () => showRestart(outcome) };
}
