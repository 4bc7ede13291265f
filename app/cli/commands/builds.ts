// adopt, import and packs: the two ways to support a build that we did not ship for.
import type { Fix, Install, Pack } from '../../manager/api';
import type { Invocation, CommandOutput } from '../invocation';
import { adoptionJson, importJson, packJson, packsJson } from '../json';
import { translate, t } from '../language';
import { commandFor, ownCommand, CommandError, unwrap, warningLabel } from '../outcome';
import { confirm, print, printTable, warn } from '../terminal';
import { confirmFix } from './fix';

async function reinstall(run: Invocation, install: Install, fix: Fix): Promise<CommandOutput> {
  await run.unwrapFor(install, run.manager.fix({ id: install.botId, fixId: fix.id, consent: true }));
  return {
    json: { changed: true },
    show() {
      print(
        ['green', t('The plugin is reinstalled.', '插件已重新安装。')],
        t(' To install the card:', '安装卡片：'),
      );
      print('  ', ['bold', commandFor('install', run.botArgs(install)) ?? '']);
    },
  };
}

export async function adopt(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleInstall();
  const check = (consent?: boolean) => run.manager.adopt({ id: install.id, consent });
  let result = await check(run.options.yes);
  if (!result.ok && result.problem.action === 'consent' && run.isInteractive) {
    const { what, next, fix } = result.problem;
    warn(warningLabel(), ` ${translate(what)}\n${translate(next)}`);
    if (fix && (await confirmFix(run, fix))) return reinstall(run, install, fix);
    if (await confirm(t('Go on with this file?', '是否继续使用此文件？'))) result = await check(true);
  }
  const adoption = await run.unwrapFor(install, result);
  return {
    json: adoptionJson(adoption, run.botOf(install)),
    show() {
      if (!adoption.changed)
        return print(
          t(
            `Plugin ${install.version} is supported already. There is nothing to check.`,
            `插件 ${install.version} 已受支持，无需检查。`,
          ),
        );
      print(['dim', adoption.report]);
      print(
        ['green', t(`Plugin ${install.version} passed,`, `插件 ${install.version} 已通过检查，`)],
        t(' and is now pinned on this computer. To install the card:', '并已记录在本机。安装卡片：'),
      );
      print('  ', ['bold', commandFor('install', run.targetArgs(install)) ?? '']);
    },
  };
}

const describePack = ({ name, origin, versions }: Pack) =>
  t(
    `The pack ${name} comes from ${origin} and has patches for ${versions.join(', ')}. ` +
      'It is someone else’s code: once installed, it runs inside your bot.',
    `补丁包 ${name} 来自 ${origin}，适用于 ${versions.join('、')}。这是他人的代码，安装后会在你的机器人中运行。`,
  );

export async function importPack(run: Invocation, path: string): Promise<CommandOutput> {
  const verified = await unwrap(run.manager.importPack({ path }));
  const isNew = verified.importedAt === null;
  if (isNew && !run.options.yes) {
    if (run.isInteractive) warn(describePack(verified));
    if (!run.isInteractive || !(await confirm(t('Import it?', '是否导入？')))) {
      const note = {
        code: 'consent-needed',
        message: describePack(verified),
        next: t('If you trust its author, add --yes.', '如果信任其作者，请加上 --yes。'),
      };
      throw new CommandError(note, { pack: packJson(verified) });
    }
  }
  const pack = await unwrap(run.manager.importPack({ path, consent: true }));
  return {
    json: importJson(isNew, pack),
    show() {
      print(
        ['green', isNew ? t('Imported.', '已导入。') : t('Already imported.', '此前已导入。')],
        ` ${describePack(pack)}`,
      );
      print(
        t(
          'Where our own patch fits too, that is the default. To choose this pack:',
          '本应用的卡片也适用时，默认安装卡片。如要选用此补丁包：',
        ),
      );
      print('  ', ['bold', ownCommand('install', '--pack', pack.id, ...run.scopeArgs)]);
    },
  };
}

export async function packs(run: Invocation): Promise<CommandOutput> {
  const packId = run.options.delete;
  const found = await unwrap(
    packId === undefined ? run.manager.packs({}) : run.manager.deletePack({ packId }),
  );
  return {
    json: packsJson(packId !== undefined, found),
    show() {
      if (packId !== undefined) print(t('The pack is deleted.', '补丁包已删除。'));
      else if (found.length === 0) print(t('No pack has been imported.', '还没有导入补丁包。'));
      printTable(found.map(({ id, name, versions }) => [id, name, versions.join(', ')]));
    },
  };
}
