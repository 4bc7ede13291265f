// What `--json` prints. Scripts rely on the fields that docs/cli.md shows, so each field is named here, and no type of
// the API's is printed whole. When an inner field is renamed or moved, the printed one stays.
import { FREE_QUOTA } from '../common/quota';
import type * as Api from '../manager/api';
import { toNote, type Note, type CommandError } from './outcome';

const pick = <T, Key extends keyof T>(value: T, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, value[key]])) as Pick<T, Key>;

/** To a script, a bot that is busy with another operation is the same as a locked file: it tries again. */
const codeJson = (code: string) => (code === 'busy' ? 'locked' : code);

export const noteJson = (note: Note) => ({
  code: codeJson(note.code),
  ...pick(note, 'message', 'next', 'command'),
});

const adviceJson = (advice: Api.Advice) => noteJson(toNote(advice));

export const failureJson = ({ note, extra }: CommandError) => ({
  error: noteJson(note),
  changed: false,
  ...extra,
});

const situationJson = (situation: Api.Situation) => ({
  ...pick(situation, 'kind', 'action', 'others'),
  findings: situation.findings.map((finding) =>
    pick(finding, 'code', 'severity', 'what', 'next', 'action', 'command', 'link'),
  ),
});

function patchJson(patch: Api.PatchOrigin) {
  if (patch.by === 'us') return pick(patch, 'by', 'revision');
  return patch.by === 'pack' ? pick(patch, 'by', 'packId', 'name') : pick(patch, 'by');
}

/** With the account, distro or container that it is in, if that is not where the command began. */
export type PlacedBot = Api.BotFacts & { place?: Api.Machine };

const whereJson = ({ account, place }: PlacedBot) => ({
  account,
  place: place ? pick(place, 'kind', 'name') : null,
});

export const installJson = (install: Api.Install, bot: PlacedBot) => ({
  ...pick(install, 'id', 'botId'),
  profile: bot.name,
  ...pick(bot, 'stateDir', 'hostVersion'),
  ...whereJson(bot),
  ...pick(install, 'pluginRoot', 'bundle', 'version', 'sha256', 'status'),
  expected: install.expected && pick(install.expected, 'pristine', 'patched'),
  patch: install.patch && patchJson(install.patch),
  packs: install.packs.map((pack) => pick(pack, 'id', 'name')),
  ...pick(install, 'support', 'testedTogether', 'published', 'active', 'inactiveReason', 'lost'),
  ...pick(install, 'firstInstall', 'writable', 'locked', 'canRollBack'),
  ...pick(install, 'gateway', 'connection', 'runningRevision'),
  lastTurn: install.lastTurn && pick(install.lastTurn, 'at', 'calls', 'delivery'),
  sampleClicks: install.sampleClicks?.map((click) => pick(click, 'account', 'at')) ?? null,
  feishuTests: install.feishuTests.map((test) => pick(test, 'account', 'at', 'passed', 'contradicted')),
  situation: situationJson(install.situation),
  next: install.situation.action,
});

const actorJson = (actor: Api.Actor) => pick(actor, 'client', 'user');

const runningJson = (operation: Api.Operation) => ({
  ...pick(operation, 'kind', 'startedAt'),
  by: actorJson(operation.by),
  step: operation.begun.at(-1) ?? null,
});

export const scanJson = (scan: Api.Scan, botOf: (install: { botId: string }) => PlacedBot) => ({
  bots: scan.bots.map((bot) => ({
    ...pick(bot, 'id', 'name', 'agents', 'stateDir', 'installId'),
    ...whereJson(botOf({ botId: bot.id })),
    situation: situationJson(bot.situation),
    running: bot.operation?.outcome === null ? runningJson(bot.operation) : null,
  })),
  installs: scan.installs.map((install) => installJson(install, botOf(install))),
  searched: scan.searched.map((place) => pick(place, 'path', 'source', 'outcome')),
  lookAlikes: scan.lookAlikes.map((found) => ({
    ...pick(found, 'packageName', 'version', 'path'),
    why: found.why.en,
  })),
  warnings: scan.warnings.map(adviceJson),
});

const restartOutcomeJson = (outcome: Api.RestartOutcome) => ({
  ...pick(outcome, 'result', 'by', 'connection'),
  advice: outcome.advice && adviceJson(outcome.advice),
});

export const restartJson = (outcome: Api.RestartOutcome) => ({
  changed: outcome.result === 'healthy',
  restart: restartOutcomeJson(outcome),
});

export const writeJson = (outcome: Api.WriteOutcome, bot: PlacedBot) => ({
  ...pick(outcome, 'changed', 'dryRun', 'before', 'after', 'backup', 'pruned', 'discarded'),
  restart: outcome.restart && restartOutcomeJson(outcome.restart),
  install: installJson(outcome.install, bot),
});

/** For `--all` and `repair`. */
export const writesJson = (
  results: { install: InstallJson; changed: boolean }[],
  skipped: InstallJson[],
  failure?: CommandError,
) => ({
  changed: results.some(({ changed }) => changed),
  results,
  skipped,
  error: failure && noteJson(failure.note),
});
export type InstallJson = ReturnType<typeof installJson>;

export const adoptionJson = (adoption: Api.Adoption, bot: PlacedBot) => ({
  ...pick(adoption, 'changed', 'identity', 'report'),
  install: installJson(adoption.install, bot),
});

export function removalJson({ changed, bots }: Api.Removal) {
  const results = bots.map((bot) => ({
    ...pick(
      bot,
      'botId',
      'name',
      'stateDir',
      'changed',
      'restartNeeded',
      'kept',
      'keptSettings',
      'discarded',
    ),
    restart: bot.restart && restartOutcomeJson(bot.restart),
    error: bot.problem && adviceJson(bot.problem),
  }));
  return {
    changed,
    kept: [...new Set(results.flatMap(({ kept }) => kept))],
    discarded: results.reduce((sum, { discarded }) => sum + discarded, 0),
    restartNeeded: results.filter(({ restartNeeded }) => restartNeeded).map(({ stateDir }) => stateDir),
    restarts: results.flatMap(({ restart }) => restart ?? []),
    results,
    error: results.find(({ error }) => error)?.error,
  };
}

export const backupsJson = ({ bundle }: Api.Install, backups: Api.Backup[]) => ({
  bundle,
  backups: backups.map((backup) => pick(backup, 'name', 'at', 'size', 'sha256', 'kind', 'version')),
});

export const diffJson = ({ bundle }: Api.Install, preview: Api.Preview) => ({
  bundle,
  ...pick(preview, 'diff', 'before', 'after', 'added', 'removed'),
});

export const activityJson = (entries: Api.Activity[]) => ({
  activity: entries.map((entry) => ({
    ...pick(entry, 'at', 'action', 'intent', 'bundle', 'before', 'after', 'fix', 'discarded'),
    by: entry.by && actorJson(entry.by),
    outcome: codeJson(entry.outcome),
  })),
});

const countsJson = (counts: Api.DayCounts) =>
  pick(counts, 'turns', 'calls', 'fallbacks', 'failures', 'misses');
const dayJson = (counts: Api.Usage['month'][number]) => ({ day: counts.day, ...countsJson(counts) });

export const usageJson = (usage: Api.Usage) => ({
  usage: {
    today: usage.today,
    month: usage.month.map(dayJson),
    earlier: usage.earlier.map(dayJson),
    total: countsJson(usage.total),
    ...pick(usage, 'budget', 'plan', 'projectedCalls', 'quotaRunsOutOn', 'isAheadOfBudget'),
    freeQuota: FREE_QUOTA,
    runsOutOn: usage.budget > 0 ? usage.budgetRunsOutOn : usage.quotaRunsOutOn,
  },
});

/** A finding in the command's words. */
export interface FindingNote extends Note {
  severity: Api.Finding['severity'];
  bundle?: string | null;
  plugin?: string;
  account?: string;
  link?: string;
  fix?: { effect: string; caution?: string };
}

const findingJson = (finding: FindingNote) => ({
  ...noteJson(finding),
  ...pick(finding, 'severity', 'bundle', 'plugin', 'account', 'link', 'fix'),
});

export const doctorJson = (diagnosis: {
  healthy: boolean;
  connection: Api.ConnectionState;
  findings: FindingNote[];
  report: string;
}) => ({
  ...pick(diagnosis, 'healthy', 'connection', 'report'),
  findings: diagnosis.findings.map(findingJson),
});

/** A fix that `doctor` tried to make or undo. */
export interface Attempt {
  fix: string;
  made: boolean;
  /** What is left to do. */
  advice?: Note;
  error?: Note;
}

export const fixesJson = (attempts: Attempt[]) => ({
  changed: attempts.some(({ made }) => made),
  fixes: attempts.map(({ fix, made, advice, error }) => ({
    fix,
    made,
    advice: advice && noteJson(advice),
    error: error && noteJson(error),
  })),
});

const personJson = (person: Api.Person) => pick(person, 'account', 'openId', 'name');

export const peopleJson = (people: Api.Person[]) => ({ people: people.map(personJson) });

export const feishuTestJson = ({ button, ...test }: Api.FeishuTest, findings: FindingNote[]) => ({
  ...pick(test, 'passed', 'calls', 'report'),
  accounts: test.accounts.map((account) => pick(account, 'account', 'appId', 'passed', 'calls')),
  findings: findings.map(findingJson),
  button: button && {
    ...pick(button, 'account', 'sentAt'),
    guide: pick(button.guide, 'title', 'steps', 'link'),
  },
});

export const keepOnJson = (state: Api.KeepOn) => ({
  ...pick(state, 'changed', 'on', 'scheduler', 'everyMinutes', 'lastRunAt', 'lastResult'),
  tell: state.tell && personJson(state.tell),
  lastMessage: state.lastMessage && pick(state.lastMessage, 'at', 'delivered'),
});

export const packJson = (pack: Api.Pack) => pick(pack, 'id', 'name', 'origin', 'versions', 'importedAt');

export const importJson = (changed: boolean, pack: Api.Pack) => ({ changed, pack: packJson(pack) });

export const packsJson = (changed: boolean, packs: Api.Pack[]) => ({ changed, packs: packs.map(packJson) });

/** The settings go by the names that they have on disk and on the command line. */
export const settingsJson = (reply: {
  changed: boolean;
  settings: Api.CardSettings;
  needsUpdate: string[];
  warnings: Note[];
}) => ({ ...pick(reply, 'changed', 'settings', 'needsUpdate'), warnings: reply.warnings.map(noteJson) });

export const skillJson = (outcome: Api.ValueOf<'skill'>) => pick(outcome, 'changed', 'present', 'path');
