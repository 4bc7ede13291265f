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
  Result,
  WriteOutcome,
} from './api';
import { Calls, requireCopy } from './calls';
import { createContext, type Context, type ManagerOptions } from './context';
import { checkCompatibility } from './operations/check-compatibility';
import type { OperationContext } from './operations/context';
import { deletePack } from './operations/delete-pack';
import { feishuCosts, knownPeople, sendSample, runFeishuTest } from './operations/feishu-test';
import { fix, madeFixes, undoFix } from './operations/fix';
import { addFolder, forgetFolder } from './operations/folders';
import { install } from './operations/install';
import { keepContainerOn, keepOn } from './operations/keep-on';
import { endPractice, startPractice } from './operations/practice';
import { removalOf, removeFrom } from './operations/remove';
import { removeAll, type RemoveAllOptions } from './operations/remove-all';
import { repair } from './operations/repair';
import { restart } from './operations/restart';
import { resume, type ContainerRestart } from './operations/resume';
import { rollback } from './operations/rollback';
import type { OperationSpec } from './operations/runner';
import { updateScheduledJobs } from './operations/scheduled-jobs';
import { savePlan, saveSettings } from './operations/settings';
import { setSkill } from './operations/skill';
import { diagnose } from './status/doctor';
import { backupsOf, preview } from './status/files';
import { Overview } from './status/overview';
import { Rechecker } from './status/rechecker';
import { usageOf } from './status/usage';
import { readActivity } from './stores/activity';
import { PREFERENCES } from './stores/formats';
import { listPacks } from './stores/packs';
import { readStore, updateStore } from './stores/store';

export { currentActor } from './actor';
export { appDataDir } from './stores/app-data';
export type { ContainerRestart, ManagerOptions };

/** The plugin versions that the patch is shipped for. */
export const testedVersions = (root: string): string[] =>
  loadShipped(root).manifest.builds.map((build) => build.version);

const outcomeOfWrite = ({ restart, backup, after, discarded, install }: WriteOutcome): OperationOutcome => ({
  advice: restart?.advice,
  discarded,
  undo: backup === null ? undefined : { id: install.id, seen: after, backup },
});

const outcomeOfFix = ({ advice, ...fix }: FixOutcome): OperationOutcome => ({ advice, fix });

const outcomeOfRemoval = (removal: Removal): OperationOutcome => ({ removal });

function createApi(context: Context, calls: Calls, rechecker: Rechecker): ManagerApi {
  const { registry, runner } = calls;
  const overview = new Overview(context, runner.unsaved);
  const done = (work: Promise<unknown>) => work.then(() => ({}));

  const removeOne = calls.operation<RequestOf<'remove'> & { id: string }, Removal>({
    kind: 'remove',
    async work(context, { bot, copy }, { restart }) {
      const result = await removeFrom(context, bot, {
        only: copy?.active === false ? copy : undefined,
        restart,
      });
      if (result.problem) throw new Failure(result.problem);
      return removalOf([result]);
    },
    outcomeOf: outcomeOfRemoval,
  });
  const removeEverything = calls.mutation((request: RequestOf<'remove'>) =>
    runner.runOnApp({
      kind: 'remove',
      request,
      work: (context) => removeAll(context, runner, request),
      outcomeOf: outcomeOfRemoval,
    }),
  );

  return {
    scan: calls.query(async ({ bots }) => rechecker.follow(await overview.of(await registry.discover(bots)))),
    preview: calls.query(calls.withBot((found, request) => preview(context, requireCopy(found), request))),
    backups: calls.query(calls.withBot(({ copy }) => (copy ? backupsOf(context, copy) : []))),
    activity: calls.query(calls.withBot(({ bot }) => readActivity(bot.dataDir))),
    madeFixes: calls.query(calls.withBot(({ bot }) => madeFixes(bot))),
    doctor: calls.query(calls.withBot(({ bot, copy }, request) => diagnose(context, bot, copy, request))),
    packs: calls.query(() => listPacks(context.appData)),

    install: calls.operation({
      kind: 'install',
      work: (context, found, request) => install(context, requireCopy(found), request),
      outcomeOf: outcomeOfWrite,
    }),
    rollback: calls.operation({
      kind: ({ backup }) => (backup === undefined ? 'rollback' : 'restore'),
      work: (context, found, request) => rollback(context, requireCopy(found), request),
      outcomeOf: outcomeOfWrite,
    }),
    repair: calls.operation({
      kind: 'repair',
      work: (context, found, request) => repair(context, requireCopy(found), request),
      outcomeOf: outcomeOfWrite,
    }),
    restart: calls.operation({
      kind: 'restart',
      work: (context, found) => restart(context, requireCopy(found)),
      outcomeOf: ({ advice }) => ({ advice }),
    }),
    fix: calls.operation({
      kind: 'fix',
      work: (context, { bot }, request) => fix(context, bot, request),
      outcomeOf: outcomeOfFix,
    }),
    undoFix: calls.operation({
      kind: 'undo-fix',
      work: (context, { bot }, { name }) => undoFix(context, bot, name),
      outcomeOf: outcomeOfFix,
    }),
    adopt: calls.operation({
      kind: 'adopt',
      work: (context, found, { consent }) => checkCompatibility(context, requireCopy(found), { consent }),
    }),
    remove: ({ id, ...request }) =>
      id === undefined ? removeEverything(request) : removeOne({ id, ...request }),
    controlOperation: calls.mutation(async ({ id, ...request }) => {
      const bot = id === undefined ? undefined : registry.botOf(id);
      await runner.control(bot?.id ?? id ?? null, request, bot?.dataDir);
      return {};
    }),

    feishuCosts: calls.query(calls.withBot((found, request) => feishuCosts(requireCopy(found), request))),
    people: calls.query(calls.withBot((found, request) => knownPeople(context, requireCopy(found), request))),
    runFeishuTest: calls.mutation(
      calls.withBot((found, request) => runFeishuTest(context, requireCopy(found), request)),
    ),
    sendSample: calls.mutation(
      calls.withBot((found, request) => sendSample(context, requireCopy(found), request)),
    ),

    usage: calls.mutation(
      calls.withBot(async ({ bot }, { plan }) => {
        if (plan) await savePlan(context, bot, plan);
        return usageOf(bot.dataDir);
      }),
      ({ plan }) => plan,
    ),
    keepOn: calls.mutation(
      calls.withBot(({ bot }, request) => keepOn(context, bot, request)),
      ({ on }) => on !== undefined,
    ),
    keepContainerOn: calls.mutation(
      (request) => keepContainerOn(context, request),
      ({ on }) => on !== undefined,
    ),
    skill: calls.mutation(
      calls.withBot(({ bot }, { present }) => setSkill(context, bot, present)),
      ({ present }) => present !== undefined,
    ),
    settings: calls.mutation(
      calls.withBot(({ bot }, { set }) => saveSettings(context, bot, set)),
      ({ set }) => set,
    ),
    preferences: calls.mutation(
      async ({ set }) =>
        set
          ? updateStore<Preferences>(context.appData, PREFERENCES, () => set)
          : readStore(context.appData, PREFERENCES),
      ({ set }) => set,
    ),
    importPack: calls.mutation(
      async (request) => (await import('./operations/import-pack')).importPack(context, request),
      ({ consent }) => consent,
    ),
    deletePack: calls.mutation(({ packId }) =>
      deletePack(context, packId).then(() => listPacks(context.appData)),
    ),
    addFolder: calls.mutation(({ path }) => done(addFolder(context, path))),
    forgetFolder: calls.mutation(({ path }) => done(forgetFolder(context, path))),
    startPractice: calls.mutation((request) =>
      done(runner.runOnApp({ kind: 'practice', request, work: startPractice })),
    ),
    endPractice: calls.mutation(() => done(endPractice(context))),
  };
}

export interface LocalManager extends Manager {
  /** Finishes an operation that was handed over. Resolves to false if it cannot from here. */
  resume(restart: ContainerRestart): Promise<boolean>;
  // The parts of a "Remove everything" that covers other machines.
  runOnApp<Reply>(spec: OperationSpec<Reply>): Promise<Result<Reply>>;
  removeAll(context: OperationContext, options: RemoveAllOptions): Promise<Removal>;
}

export function createManager(options: ManagerOptions): LocalManager {
  const events = createEmitter<ManagerEvent>();
  const context = createContext(options, events.emit);
  const calls = new Calls(context);
  const rechecker = new Rechecker(context, calls.registry);
  return {
    ...createApi(context, calls, rechecker),
    subscribe: events.subscribe,
    watch() {
      // A window has opened, perhaps of a newer version of the app.
      void updateScheduledJobs(context);
      const stops = [calls.registry.watcher.start(), rechecker.start()];
      return () => stops.forEach((stop) => stop());
    },
    idle: () => calls.idle(),
    resume: (restart) => resume(context, calls.runner, restart),
    runOnApp: (spec) => calls.mutation(() => calls.runner.runOnApp(spec))({}),
    removeAll: (operation, options) => removeAll(operation, calls.runner, options),
  };
}
