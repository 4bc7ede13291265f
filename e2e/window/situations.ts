// One home with a bot in each situation, named after it.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SituationKind } from '../../app/manager/api';
import { pluginBuild } from '../../patches/tools/builds';
import { writeFile, type Home, type Plugin } from '../support/home';
import * as states from './states';

interface Scene {
  home: Home;
  plugin: Plugin;
  gateway: states.Gateway;
  defer: (cleanUp: () => unknown) => void;
}

/** Of the others, one is a copy's, one the practice copy's, and one needs the shell installer's own patch. */
type Kind = Exclude<SituationKind, 'unused' | 'on-practice' | 'stranded' | 'no-plugin' | 'other-plugin'>;

const patch = ({ home, plugin }: Scene) => states.patch(home, plugin);

const patchThen = (next: (scene: Scene) => unknown) => async (scene: Scene) => {
  await patch(scene);
  await next(scene);
};

const packThen = (next: (scene: Scene) => unknown) => async (scene: Scene) => {
  await states.patchWithPack(scene.home, scene.plugin);
  await next(scene);
};

const BUILDERS: Record<Kind, (scene: Scene) => unknown> = {
  off: () => {},
  unchecked: ({ plugin }) => states.makeUnknown(plugin),
  locked: ({ plugin }) => states.lock(plugin),
  'read-only': ({ plugin, defer }) => defer(states.makeReadOnly(plugin)),
  outdated: ({ plugin }) => states.patchWithEarlierRevision(plugin),
  lost: ({ home, plugin }) => states.patchAndLose(home, plugin),
  edited: patchThen(({ plugin }) => appendFileSync(plugin.bundle, '// Someone’s edit.\n')),
  stopped: patchThen(({ gateway }) => gateway.close()),
  'restart-to-start': patch,
  unconfirmed: patchThen(({ gateway }) => gateway.restart()),
  'cannot-tell': patchThen(({ gateway }) => gateway.fallSilent()),
  untried: patchThen(({ plugin }) => states.leavePatchReport(plugin)),
  on: patchThen(({ plugin }) => states.leavePatchReport(plugin, states.GOOD_TURN)),
  missed: patchThen(({ plugin }) =>
    states.leavePatchReport(plugin, { lastSkip: { at: Date.now(), reason: 'muted', account: 'default' } }),
  ),
  hindered: patchThen(({ plugin }) => states.leavePatchReport(plugin, states.REFUSED_TURN)),
  async 'restart-to-stop'({ home, plugin }) {
    states.patchWithEarlierRevision(plugin);
    states.leavePatchReport(plugin, { revision: 1 });
    await home.cli('rollback', plugin.bundle);
  },
  'on-pack': packThen(({ gateway }) => gateway.restart()),
  'lost-pack': packThen(async ({ plugin }) =>
    writeFileSync(plugin.bundle, (await pluginBuild('2026.9.4')).bytes),
  ),
};

/** Returns the kinds, each of which is now the name of a bot. */
export async function addEverySituation(home: Home, defer: Scene['defer']): Promise<SituationKind[]> {
  const kinds = (Object.keys(BUILDERS) as Kind[]).filter(
    (kind) => kind !== 'read-only' || states.canObeyPermissions(),
  );
  for (const kind of kinds) {
    const gateway = await states.runningGateway();
    defer(gateway.close);
    const version = kind.endsWith('-pack') ? '2026.9.3' : undefined;
    const plugin = await home.addPlugin({ stateDir: `.openclaw-${kind}`, version, config: gateway.config });
    await BUILDERS[kind]({ home, plugin, gateway, defer });
  }
  states.addBotWithoutPlugin(join(home.path, '.openclaw-no-plugin'));
  const other = join(
    states.addBotWithoutPlugin(join(home.path, '.openclaw-other-plugin')),
    'extensions',
    'feishu',
  );
  writeFile(join(other, 'package.json'), JSON.stringify({ name: '@m1heng-clawd/feishu', version: '0.1.7' }));
  writeFile(join(other, 'openclaw.plugin.json'), JSON.stringify({ id: 'feishu', channels: ['feishu'] }));
  return [...kinds, 'no-plugin', 'other-plugin'];
}
