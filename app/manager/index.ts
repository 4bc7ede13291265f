// Joins the use cases into the one API that the window and the CLI call.
import { createEmitter } from '../common/emitter';
import { loadShipped } from '../engine/catalog';
import { Failure } from './advice';
import type {
  FixOutcome,
  Manager,
  ManagerApi,
  ManagerEvent,
  OperationOutcome,
  Preferences,
  Removal,
  RequestOf,
  WriteOutcome,
} from './api';
import { Calls, requireCopy } from './calls';
import { createContext, type Context, type ManagerOptions } from './context';
import { check } from './operations/check';
import { deletePack } from './operations/delete-pack';
import { feishuCosts, knownPeople, sendSample, runFeishuTest } from './operations/feishu-test';
import { fix, madeFixes, undoFix } from './operations/fix';
import { addFolder, forgetFolder } from './operations/folders';
import { install } from './operations/install';
import { keepOn, renewJobs } from './operations/keep-on';
import { endPractice, startPractice } from './operations/practice';
import { removeAll, removeFrom, sumUp } from './operations/remove';
import { repair } from './operations/repair';
import { restart } from './operations/restart';
import { rollback } from './operations/rollback';
import type { KeptOutcome } from './operations/runner';
import { saveSettings } from './operations/settings';
import { setSkill } from './operations/skill';
import { diagnose } from './status/doctor';
import { backupsOf, preview } from './status/files';
import { Overview } from './status/overview';
import { usageOf } from './status/usage';
import { readActivity } from './stores/activity';
import { PREFERENCES } from './stores/formats';
import { listPacks } from './stores/packs';
import { readStore, updateStore } from './stores/store';

export { appDataDir } from './stores/app-data';
export type { ManagerOptions };

/** The plugin versions that the patch is shipped for. */
export const testedVersions = (root: string): string[] =>
  loadShipped(root).manifest.builds.map((build) => build.version);

const afterWrite = ({ restart, backup, after, discarded, install }: WriteOutcome): OperationOutcome => ({
  advice: restart?.advice,
  discarded,
  undo: backup === null ? undefined : { id: install.id, seen: after, backup },
});

const afterFix = ({ advice, ...fix }: FixOutcome): OperationOutcome => ({ advice, fix });

const afterRemoval = (removal: Removal): OperationOutcome => ({ removal });

function createApi(context: Context, calls: Calls): ManagerApi {
  const { registry, runner } = calls;
  const overview = new Overview(context, runner);
  const scan = async (botIds?: string[]) => overview.of(await registry.look(botIds));
  const thenScan = async (work: Promise<unknown>) => work.then(() => scan());

  const removeOne = calls.operation<RequestOf<'remove'> & { id: string }, Removal>({
    kind: 'remove',
    async work(context, { bot, copy }, { restart }) {
      const result = await removeFrom(context, bot, {
        only: copy?.active === false ? copy : undefined,
        restart,
      });
      if (result.problem) throw new Failure(result.problem);
      return sumUp(context, [[bot, result]]);
    },
    outcomeOf: afterRemoval,
  });
  const removeEverything = calls.writing((request: RequestOf<'remove'>) =>
    runner.run({
      botId: null,
      kind: 'remove',
      request,
      work: (context) => removeAll(context, request.restart),
      outcomeOf: afterRemoval,
    }),
  );

  return {
    scan: calls.reading(({ bots }) => scan(bots)),
    preview: calls.reading(calls.onBot((found, request) => preview(context, requireCopy(found), request))),
    backups: calls.reading(calls.onBot(({ copy }) => (copy ? backupsOf(context, copy) : []))),
    activity: calls.reading(calls.onBot(({ bot }) => readActivity(bot.dataDir))),
    madeFixes: calls.reading(calls.onBot(({ bot }) => madeFixes(bot))),
    usage: calls.reading(calls.onBot(({ bot }) => usageOf(bot.dataDir))),
    doctor: calls.reading(calls.onBot(({ bot, copy }) => diagnose(context, bot, copy))),
    packs: calls.reading(() => listPacks(context.appData)),

    install: calls.operation({
      kind: 'install',
      work: (context, found, request) => install(context, requireCopy(found), request),
      outcomeOf: afterWrite,
    }),
    rollback: calls.operation({
      kind: ({ backup }) => (backup === undefined ? 'rollback' : 'restore'),
      work: (context, found, request) => rollback(context, requireCopy(found), request),
      outcomeOf: afterWrite,
    }),
    repair: calls.operation({
      kind: 'repair',
      work: (context, found, request) => repair(context, requireCopy(found), request),
      outcomeOf: afterWrite,
    }),
    restart: calls.operation({
      kind: 'restart',
      work: (context, found) => restart(context, requireCopy(found)),
      outcomeOf: ({ advice }) => ({ advice }),
    }),
    fix: calls.operation({
      kind: 'fix',
      work: (context, { bot }, request) => fix(context, bot, request),
      outcomeOf: afterFix,
    }),
    undoFix: calls.operation({
      kind: 'undo-fix',
      work: (context, { bot }, { name }) => undoFix(context, bot, name),
      outcomeOf: afterFix,
    }),
    adopt: calls.operation({
      kind: 'adopt',
      work: (context, found, { consent }) => check(context, requireCopy(found), { consent }),
    }),
    remove: ({ id, ...request }) =>
      id === undefined ? removeEverything(request) : removeOne({ id, ...request }),
    controlOperation: calls.writing(({ id, command }) => {
      runner.controlOperation(id === undefined ? null : (registry.botIdOf(id) ?? id), command);
      return {};
    }),

    feishuCosts: calls.reading(calls.onBot((found, request) => feishuCosts(requireCopy(found), request))),
    people: calls.reading(calls.onBot((found, request) => knownPeople(context, requireCopy(found), request))),
    runFeishuTest: calls.writing(
      calls.onBot((found, request) => runFeishuTest(context, requireCopy(found), request)),
    ),
    sendSample: calls.writing(
      calls.onBot((found, request) => sendSample(context, requireCopy(found), request)),
    ),

    keepOn: calls.writing(
      calls.onBot(({ bot }, request) => keepOn(context, bot, request)),
      ({ on }) => on !== undefined,
    ),
    skill: calls.writing(
      calls.onBot(({ bot }, { present }) => setSkill(context, bot, present)),
      ({ present }) => present !== undefined,
    ),
    settings: calls.writing(
      calls.onBot(({ bot }, { set }) => saveSettings(bot, set)),
      ({ set }) => set,
    ),
    preferences: calls.writing(
      async ({ set }) =>
        set
          ? updateStore<Preferences>(context.appData, PREFERENCES, () => set)
          : readStore(context.appData, PREFERENCES),
      ({ set }) => set,
    ),
    importPack: calls.writing(
      async (request) => (await import('./operations/import-pack')).importPack(context, request),
      ({ consent }) => consent,
    ),
    deletePack: calls.writing(({ packId }) =>
      deletePack(context, packId).then(() => listPacks(context.appData)),
    ),
    addFolder: calls.writing(({ path }) => thenScan(addFolder(context, path))),
    forgetFolder: calls.writing(({ path }) => thenScan(forgetFolder(context, path))),
    startPractice: calls.writing((request) =>
      thenScan(runner.run({ botId: null, kind: 'practice', request, work: startPractice })),
    ),
    endPractice: calls.writing(() => thenScan(endPractice(context))),
  };
}

/** `outcomes` are those of an earlier process, whose caller had gone before they were known. */
export function createManager(
  options: ManagerOptions,
  outcomes: KeptOutcome[] = [],
): Manager & { outcomes(): KeptOutcome[] } {
  const events = createEmitter<ManagerEvent>();
  const context = createContext(options, events.emit);
  const calls = new Calls(context);
  calls.runner.takeOver(outcomes);
  return {
    ...createApi(context, calls),
    subscribe: events.subscribe,
    watch() {
      // A window has opened, perhaps of a newer version of the app.
      void renewJobs(context);
      return calls.registry.watcher.start();
    },
    idle: () => calls.idle(),
    outcomes: () => calls.runner.outcomes(),
  };
}
