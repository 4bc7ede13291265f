// adopt and import: the two ways to support a build that we did not ship for.
import type { Pack } from '../../manager/api';
import type { Invocation, Reply } from '../invocation';
import { commandFor, Stop, valueOf } from '../outcome';
import { confirm, print, warn } from '../terminal';

export async function adopt(run: Invocation): Promise<Reply> {
  const install = await run.one();
  const check = (consent?: boolean) => run.manager.adopt({ id: install.id, consent });
  let result = await check(run.options.yes);
  if (!result.ok && result.problem.action === 'consent' && run.mayAsk) {
    warn(['yellow', 'warning:'], ` ${result.problem.what.en}\n${result.problem.next.en}`);
    if (await confirm('Go on?')) result = await check(true);
  }
  const adoption = await run.valueFor(install, result);
  return {
    json: adoption,
    show() {
      if (!adoption.changed)
        return print(`Plugin ${install.version} is supported already. There is nothing to check.`);
      print(['dim', adoption.report]);
      print(
        ['green', `Plugin ${install.version} passed,`],
        ' and is now pinned on this computer. To install the patch:',
      );
      print('  ', ['bold', commandFor('install', run.where(install)) ?? '']);
    },
  };
}

const about = ({ name, origin, versions }: Pack) =>
  `The pack ${name} comes from ${origin} and has patches for ${versions.join(', ')}. ` +
  'It is someone else’s code: once installed, it runs inside your bot.';

export async function importPack(run: Invocation, path: string): Promise<Reply> {
  const seen = await valueOf(run.manager.importPack({ path }));
  const isNew = seen.importedAt === null;
  if (isNew && !run.options.yes) {
    if (run.mayAsk) warn(about(seen));
    if (!run.mayAsk || !(await confirm('Import it?'))) {
      const note = {
        code: 'consent-needed',
        message: about(seen),
        next: 'If you trust its author, add --yes.',
      };
      throw new Stop(note, { pack: seen });
    }
  }
  const pack = await valueOf(run.manager.importPack({ path, consent: true }));
  return {
    json: { changed: isNew, pack },
    show() {
      print(['green', isNew ? 'Imported.' : 'Already imported.'], ` ${about(pack)}`);
      print('Where our own patch fits too, that is the default. To choose this pack:');
      print('  ', ['bold', `feishu-patch install --pack ${pack.id}`]);
    },
  };
}
