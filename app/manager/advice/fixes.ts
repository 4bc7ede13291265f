// Words about a plugin that OpenClaw refuses, and about making and undoing a fix.
import { text } from '../../common/text';
import type { Text } from '../../common/text';
import { words, type Remedy } from './wording';

type AtPath = { path: string };

export const FIXES = {
  'plugin-refused': ({ path, cause, ...remedy }: AtPath & { cause: 'mode' | 'owner' } & Remedy) =>
    words(
      'copy-command',
      cause === 'mode'
        ? text(
            `OpenClaw refuses to load the plugin, because every account may change ${path}.`,
            `任何账户都能修改 ${path}，因此 OpenClaw 拒绝加载插件。`,
          )
        : text(
            `OpenClaw refuses to load the plugin, because ${path} belongs to another account than the bot’s.`,
            `${path} 不属于机器人的账户，因此 OpenClaw 拒绝加载插件。`,
          ),
      text('Correct its access rights.', '请修正它的访问权。'),
      remedy,
    ),
  'plugin-linked': ({ path, ...remedy }: AtPath & Remedy) =>
    words(
      'copy-command',
      text(
        `OpenClaw refuses to load the plugin in ${path}, because its files are shared with another folder.`,
        `${path} 中的插件文件与其他文件夹共用，因此 OpenClaw 拒绝加载。`,
      ),
      text('Reinstall the plugin.', '请重新安装插件。'),
      remedy,
    ),
  'fix-needs-consent': ({ effect, caution }: { effect: Text; caution: Text }) =>
    words('consent', effect, caution),
  'no-such-fix': () =>
    words(
      'rescan',
      text('That is no longer there to fix or to undo.', '这一项已无需修复或撤销。'),
      text('Look at the status again.', '请重新查看状态。'),
    ),
  'fix-refused': () =>
    words(
      'copy-report',
      text('OpenClaw did not make the change.', 'OpenClaw 没有执行这项更改。'),
      text(
        'Its own reason is in the report. Send that to whoever set OpenClaw up.',
        '原因见报告，请把它发给部署 OpenClaw 的人。',
      ),
    ),
  'fix-did-not-hold': () =>
    words(
      'copy-report',
      text(
        'The change was made, but the cause is still there. Some network disks, for one, ignore such changes.',
        '更改已执行，但问题依然存在。例如，有些网络磁盘会忽略这类更改。',
      ),
      text('Send the report to whoever set OpenClaw up.', '请把报告发给部署 OpenClaw 的人。'),
    ),
  'restart-for-fix': () =>
    words(
      'restart',
      text('The running bot may not have taken the change up.', '正在运行的机器人可能还没有用上这项更改。'),
      text('Restart the bot.', '请重启机器人。'),
    ),
};
