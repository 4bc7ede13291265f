// What a user of the release has on disk, with this machine's paths and the plugin's own bytes taken out.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFile } from '../../app/common/read';
import { appDataDir } from '../../app/manager';
import { json } from '../cli/helpers';
import { envWithNode, openclawHost } from '../rig/host';
import { Home, writeFile, type Plugin, type PluginOptions } from '../support/home';
import type { Release } from './release';
import { commandAt, withRoutes, writePack } from './usage';

export interface Stored {
  /** Each file's text by its path, both with `{{marks}}`. */
  files: Record<string, string>;
  /** What the release itself read from them. */
  answers: Record<string, unknown>;
}

export const ON_TESTED = ['--state-dir', '.openclaw'];
export const ON_PINNED = ['--state-dir', '.openclaw-new'];
export const PREFERENCES = { language: 'zh', theme: 'dark', keepWatch: true };
export const LATER_BUILD = '// A later build.\n';

/** A bot on a tested build, and one on a build that has to be pinned. */
async function addBots(home: Home, forPinned: PluginOptions = {}) {
  const tested = await home.addPlugin();
  const pinned = await home.addPlugin({ stateDir: '.openclaw-new', ...forPinned });
  appendFileSync(pinned.bundle, LATER_BUILD);
  return { tested, pinned };
}

const marksOf = (home: Home, { pristine }: Plugin, payload: Buffer) =>
  Object.entries({
    '{{payload}}': payload.toString(),
    '{{pristine}}': pristine.toString(),
    '{{app-data}}': appDataDir(home.platform).replaceAll('\\', '/'),
    '{{home}}': home.path.replaceAll('\\', '/'),
  });

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter(isFile);

export async function recordStored({ cli, payload }: Release): Promise<Stored> {
  const home = new Home();
  try {
    const { core, node } = await openclawHost('2026.9.5');
    Object.assign(home.env, { PATH: envWithNode(node).PATH, npm_config_offline: 'true' });
    const { tested, pinned } = await addBots(home, { whole: true, core });
    const given = new Set(filesIn(dirname(pinned.bundle)));
    writePack(join(home.path, 'pack'), tested);
    async function run(words: string, where: string[] = []) {
      const reply = await json(commandAt(cli, home), ...words.split(' '), ...where);
      if (reply.exitCode !== 0) throw new Error(`${words}: ${JSON.stringify(reply)}`);
      return reply;
    }

    const choices = ['language en', 'toolDetail never', 'panel timeline'].map(
      (choice) => `settings ${choice}`,
    );
    for (const step of ['install', 'rollback', 'install', ...choices]) await run(step, ON_TESTED);
    for (const step of ['adopt --yes', 'install']) await run(step, ON_PINNED);
    const { pack } = await run('import pack --yes');
    await withRoutes(cli, home, (call) => call('preferences', { set: PREFERENCES }));

    const answers: Stored['answers'] = { pack };
    for (const name of ['settings', 'backups', 'activity'])
      answers[name] = (await run(name, ON_TESTED))[name];
    const paths = [tested, pinned]
      .flatMap(({ bundle, stateDir }) => [dirname(bundle), join(stateDir, 'feishu-patch')])
      .concat(appDataDir(home.platform))
      .flatMap(filesIn)
      .filter((path) => path === pinned.bundle || !given.has(path));
    const marks = marksOf(home, tested, payload.bytes);
    const marked = (text: string) => marks.reduce((done, [mark, real]) => done.replaceAll(real, mark), text);
    return {
      files: Object.fromEntries(paths.map((path) => [marked(path), marked(readFileSync(path, 'utf8'))])),
      answers: JSON.parse(marked(JSON.stringify(answers))) as Stored['answers'],
    };
  } finally {
    home.remove();
  }
}

/** Lays it all out again in another home. */
export async function restore(home: Home, { files, answers }: Stored, payload: Buffer) {
  const bots = await addBots(home);
  const marks = marksOf(home, bots.tested, payload);
  const filled = (text: string) =>
    marks.reduce((done, [mark, real]) => done.replaceAll(mark, () => real), text);
  for (const [path, text] of Object.entries(files)) writeFile(filled(path), filled(text));
  return { ...bots, answers: JSON.parse(filled(JSON.stringify(answers))) as Stored['answers'] };
}
