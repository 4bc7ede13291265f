// Joins the use cases into the one API that the window and the CLI call.
import { loadShipped } from '../engine/catalog';
import { adopt } from './operations/check';
import { advise, Failure, toProblem } from './advice';
import type { Manager, ManagerApi, ManagerEvent, Preferences, Result, Target } from './api';
import { createContext, type ManagerOptions } from './context';
import { diagnose } from './status/doctor';
import { install, restartSafely, rollback } from './operations/install';
import { backupsOf, preview } from './operations/write';
import { addFolder, endPractice, forgetFolder, startPractice } from './operations/folders';
import { remove } from './operations/remove';
import { repair } from './operations/repair';
import { report } from './status/overview';
import { cardSettings } from './operations/settings';
import { refresh, reinstallCommand, sitesOf, type Site } from './discovery/bots';
import { setSkill } from './operations/skill';
import { readActivity } from './stores/activity';
import { PREFERENCES } from './stores/formats';
import { readPacks } from './stores/packs';
import { readStore, updateStore } from './stores/store';
import { survey } from './discovery/search';
import { Watcher } from './discovery/watch';

export { appDataDir } from './stores/app-data';
export type { ManagerOptions };

/** The plugin versions that the patch is shipped for. */
export const testedVersions = (root: string): string[] =>
  loadShipped(root).manifest.builds.map((build) => build.version);

export function createManager(options: ManagerOptions): Manager {
  const listeners = new Set<(event: ManagerEvent) => void>();
  const context = createContext(options, (event) => {
    for (const listener of listeners) {
      try {
        listener(event);
      } catch {
        // A window that has closed must not break off a write.
      }
    }
  });
  const watcher = new Watcher(context);
  const underWay = new Set<Promise<unknown>>();
  const known = new Map<string, Site>();

  async function look() {
    const found = await survey(context);
    for (const site of found.sites) known.set(site.id, site);
    watcher.follow(found);
    return found;
  }

  const scan = async () => report(context, await look());

  const reading =
    <Request, Reply>(work: (request: Request) => Reply | Promise<Reply>) =>
    async (request: Request): Promise<Result<Reply>> => {
      try {
        return { ok: true, value: await work(request) };
      } catch (error) {
        return { ok: false, problem: toProblem(error) };
      }
    };

  const writing =
    <Request, Reply>(
      work: (request: Request) => Promise<Reply>,
      isWrite: (request: Request) => unknown = () => true,
    ) =>
    (request: Request): Promise<Result<Reply>> => {
      const result = reading(work)(request);
      if (!isWrite(request)) return result;
      underWay.add(result);
      return result.finally(() => {
        underWay.delete(result);
        context.emit({ type: 'changed' });
      });
    };

  const onSite =
    <Request extends Target, Reply>(work: (site: Site, request: Request) => Reply | Promise<Reply>) =>
    async (request: Request): Promise<Reply> => {
      if (!known.has(request.id)) await look();
      const last = known.get(request.id);
      const site = last && (await refresh(context, last));
      if (!site) throw new Failure(advise('gone'));
      try {
        return await work(site, request);
      } catch (error) {
        // The engine does not know OpenClaw's commands.
        const problem = toProblem(error);
        throw new Failure(problem, problem.code === 'no-original' ? reinstallCommand(context, site) : {});
      }
    };

  const removeAround = onSite(async (site) => {
    const { host, copies } = site;
    const around = host
      ? { sites: await sitesOf(context, host), hosts: [{ host, copies }] }
      : { sites: [site], hosts: [] };
    return remove(context, around, false);
  });
  const isScoped = Object.values(context.scope).some((path) => path !== undefined);

  const api: ManagerApi = {
    scan: reading(scan),
    preview: reading(onSite((site, { packId }) => preview(context, site, packId))),
    backups: reading(onSite((site) => backupsOf(context, site))),
    activity: reading(onSite((site) => readActivity(site.dataDir))),
    doctor: reading(onSite((site) => diagnose(context, site))),
    packs: reading(() =>
      readPacks(context.appData).map(({ entries, ...pack }) => ({
        ...pack,
        versions: entries.map(({ version }) => version),
      })),
    ),
    install: writing(onSite((site, request) => install(context, site, request))),
    rollback: writing(onSite((site, request) => rollback(context, site, request))),
    restart: writing(onSite((site) => restartSafely(context, site))),
    adopt: writing(onSite((site, { consent }) => adopt(context, site, consent))),
    repair: writing(onSite((site, request) => repair(context, site, request))),
    skill: writing(
      onSite((site, { present }) => setSkill(context, site, present)),
      ({ present }) => present !== undefined,
    ),
    settings: writing(
      onSite((site, { set }) => cardSettings(site, set)),
      ({ set }) => set,
    ),
    preferences: writing(
      async ({ set }) =>
        set
          ? updateStore<Preferences>(context.appData, PREFERENCES, () => set)
          : readStore(context.appData, PREFERENCES),
      ({ set }) => set,
    ),
    importPack: writing(
      async (request) => (await import('./operations/import-pack')).importPack(context, request),
      ({ consent }) => consent,
    ),
    addFolder: writing(({ path }) => addFolder(context, path).then(scan)),
    forgetFolder: writing(({ path }) => forgetFolder(context, path).then(scan)),
    startPractice: writing(() => startPractice(context).then(scan)),
    endPractice: writing(() => endPractice(context).then(scan)),
    remove: writing(async ({ id }) =>
      id === undefined ? remove(context, await look(), !isScoped) : removeAround({ id }),
    ),
  };

  return {
    ...api,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    watch: () => watcher.start(),
    async idle() {
      while (underWay.size > 0) await Promise.all(underWay);
    },
  };
}
