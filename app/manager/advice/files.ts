// Messages for each way in which the engine refuses.
import { MIB } from '../../common/limits';
import { text } from '../../common/text';
import type { Reason } from '../../engine/refusal';
import { describePackFault } from './pack-faults';
import { words, type Wording } from './wording';

type Table = { [Code in Reason['code']]: (reason: Omit<Extract<Reason, { code: Code }>, 'code'>) => Wording };

export const FILES: Table = {
  locked: ({ pid }) =>
    words(
      'retry',
      text(
        `Another program${pid ? ` (process ${pid})` : ''} is changing this plugin right now.`,
        `另一个程序${pid ? `（进程 ${pid}）` : ''}正在修改此插件。`,
      ),
      text(
        'Wait a moment and try again. If it has hung, its lock lapses after 15 minutes.',
        '请稍后重试。如果该程序已卡住，它的锁会在 15 分钟后失效。',
      ),
    ),
  'read-only': ({ path }) =>
    words(
      'show-folder',
      text(`This account is not allowed to change ${path}.`, `当前账户无权修改 ${path}。`),
      text(
        'Use the account that runs OpenClaw, or make that folder writable.',
        '请改用运行 OpenClaw 的账户，或为该文件夹开启写入权限。',
      ),
    ),
  'not-owner': ({ path }) =>
    words(
      'show-folder',
      text(
        `${path} would belong to another account than the plugin does.`,
        `${path} 的所有者将与插件的所有者不一致。`,
      ),
      text(
        'This takes the account that owns the plugin, or an administrator’s rights.',
        '需要使用插件所属的账户，或以管理员身份操作。',
      ),
    ),
  'disk-full': ({ path }) =>
    words(
      'retry',
      text(`The disk that holds ${path} is full.`, `${path} 所在的磁盘已满。`),
      text('Free a few megabytes and try again.', '请清理出几 MB 空间后重试。'),
    ),
  'file-error': ({ path, systemCode }) =>
    words(
      'retry',
      text(
        `The system refused access to ${path} (${systemCode}).`,
        `系统拒绝访问 ${path}（${systemCode}）。`,
      ),
      text(
        'Close any program that has it open, such as an editor or a virus scanner, and try again.',
        '请关闭正在使用它的程序（如编辑器或杀毒软件）后重试。',
      ),
    ),
  'file-too-large': ({ path, maxBytes }) =>
    words(
      'show-folder',
      text(
        `${path} is larger than ${maxBytes / MIB} MiB, so it was not read.`,
        `${path} 超过 ${maxBytes / MIB} MiB，因此没有读取。`,
      ),
      text(
        'It cannot be the file that belongs there. Reinstall the plugin.',
        '它不可能是原本的文件，请重新安装插件。',
      ),
    ),
  'changed-since-preview': () =>
    words(
      'rescan',
      text('The plugin has changed since it was last looked at.', '插件在上次查看之后发生了变化。'),
      text('Look at its status again, then decide.', '请重新查看状态后再操作。'),
    ),
  'unknown-build': ({ sha256 }) =>
    words(
      'install',
      text(
        `This build of the plugin (${sha256.slice(0, 12)}) has not been checked with the card: it is new, or was edited.`,
        `此插件版本（${sha256.slice(0, 12)}）尚未与卡片一起验证过：它是新版本，或被修改过。`,
      ),
      text(
        'Installing checks it first, on a copy that does not touch the bot.',
        '安装时会先在副本上检查，不会影响机器人。',
      ),
    ),
  'no-original': () =>
    words(
      'copy-command',
      text(
        'The plugin carries an earlier card, and no backup holds the original.',
        '插件装有旧版卡片，且没有任何备份保存着原始文件。',
      ),
      text('Reinstall the plugin, then install the card.', '请重新安装插件，然后再安装卡片。'),
    ),
  'name-a-backup': () =>
    words(
      'backups',
      text(
        'The plugin’s file is not one that we know, so we cannot tell what its original was.',
        '无法识别该插件文件，因此不能确定它的原始内容。',
      ),
      text('Choose the backup to restore, by name.', '请指定要还原的备份。'),
    ),
  'no-such-backup': ({ name }) =>
    words(
      'backups',
      text(`There is no backup named ${name}.`, `没有名为 ${name} 的备份。`),
      text('Choose one from the list of backups.', '请从备份列表中选择。'),
    ),
  'damaged-backup': ({ name }) =>
    words(
      'backups',
      text(
        `The backup ${name} is damaged, and would stop the bot.`,
        `备份 ${name} 已损坏，还原它会使机器人停止工作。`,
      ),
      text('Choose another backup.', '请选择其他备份。'),
    ),
  'backup-of-other-build': ({ name }) =>
    words(
      'backups',
      text(
        `The backup ${name} is of another version of the plugin, and would stop the bot.`,
        `备份 ${name} 属于插件的另一个版本，还原它会使机器人停止工作。`,
      ),
      text('Choose a backup of this version.', '请选择当前版本的备份。'),
    ),
  'patch-damaged': () =>
    words(
      'none',
      text('This app’s own copy of the card is missing or altered.', '本应用自带的卡片文件已丢失或被改动。'),
      text('Download and install Feishu Patch Manager again.', '请重新下载并安装 Feishu Patch Manager。'),
    ),
  'verify-failed': () =>
    words(
      'backups',
      text('The disk gave back other bytes than were written.', '从磁盘读回的内容与写入的不一致。'),
      text(
        'Have the disk checked. If the bot has stopped, restore the newest backup.',
        '请检查磁盘。如果机器人已停止工作，请还原最新的备份。',
      ),
    ),
  'copy-damaged': ({ path }) =>
    words(
      'retry',
      text(
        `The copy of the command in ${path} did not read back as written.`,
        `${path} 中的命令副本与写入的内容不一致。`,
      ),
      text('Have the disk checked, then try again.', '请检查磁盘后重试。'),
    ),
  'no-such-pack': () =>
    words(
      'rescan',
      text('No imported pack of that id has a patch for this build.', '没有适用于此版本的该补丁包。'),
      text('Choose one of the packs that the status lists.', '请从状态中列出的补丁包里选择。'),
    ),
  'bad-pack': ({ fault }) => {
    const { en, zh } = describePackFault(fault);
    return words(
      'none',
      text(`This patch pack cannot be used: ${en}.`, `无法使用此补丁包：${zh}。`),
      text(
        'Get a fresh copy from its author: a folder or zip that holds patches/MANIFEST.json.',
        '请向作者重新获取：应是包含 patches/MANIFEST.json 的文件夹或 zip。',
      ),
    );
  },
};
