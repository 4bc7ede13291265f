// Why something in the activity log was not done. The log keeps only the problem's code.
import { text } from '../../app/common/text';
import type { AdviceCode, Text } from '../../app/manager/api';

const CANCELLED = text('It was cancelled', '已取消');
const NOT_ALLOWED = text('This account may not change the file', '此账户无权修改文件');
const NOT_CONFIRMED = text(
  'The plugin could not be confirmed as a published one',
  '无法确认插件是正式发布的版本',
);

export const REASONS: Partial<Record<AdviceCode, Text>> = {
  locked: text('Another program was changing the plugin', '另一个程序正在修改插件'),
  'read-only': NOT_ALLOWED,
  'not-owner': NOT_ALLOWED,
  'disk-full': text('The disk was full', '磁盘已满'),
  'file-error': text('A file could not be read or written', '无法读写文件'),
  'changed-since-preview': text('The file changed in the meantime', '文件在此期间发生了变化'),
  'verify-failed': text('What was written did not pass its check', '写入的内容未通过校验'),
  incompatible: text('This version failed the compatibility check', '此版本未通过兼容性检查'),
  'consent-needed': NOT_CONFIRMED,
  'not-a-release': NOT_CONFIRMED,
  'unknown-build': NOT_CONFIRMED,
  'foreign-patch': text('The plugin held someone else’s card patch', '插件中装有他人的卡片补丁'),
  'suspected-patch': NOT_CONFIRMED,
  'fix-refused': text('OpenClaw did not make the change', 'OpenClaw 没有执行更改'),
  'config-not-ours': text('The config has to be changed by hand', '需要手动修改配置'),
  'config-changed': text('The config changed in the meantime', '配置在此期间发生了变化'),
  'config-invalid': text('OpenClaw would have rejected the change', 'OpenClaw 会拒绝这项更改'),
  'config-unchecked': text('OpenClaw could not check the change', 'OpenClaw 无法检查这项更改'),
  'changed-since-fix': text('Someone had changed the setting since', '此后有人改过该设置'),
  'last-allowed-plugin': text('It would have allowed every plugin', '这样会允许所有插件'),
  'fix-did-not-hold': text('The cause was still there afterwards', '更改后问题依然存在'),
  'scopes-needed': text('The app lacked a scope', '应用缺少权限'),
  'credentials-refused': text('Feishu did not accept the app’s secret', '飞书不接受应用的密钥'),
  'feishu-unreachable': text('Feishu did not answer', '飞书没有响应'),
  'quota-spent': text('The month’s quota was spent', '本月额度已用完'),
  cancelled: CANCELLED,
  'restart-cancelled': CANCELLED,
  interrupted: text('The program that was doing it stopped', '执行它的程序中途停止了'),
  'no-openclaw': text('OpenClaw was not found', '未找到 OpenClaw'),
  'no-original': text('The original file is not at hand', '找不到原始文件'),
  'pack-does-not-fit': text('The pack has no patch for this version', '补丁包不适用于此版本'),
  unhealthy: text('Feishu did not connect after the restart', '重启后未能连接飞书'),
  'rollback-failed': text(
    'Feishu did not connect, and the rollback failed',
    '未能连接飞书，自动回滚也未成功',
  ),
  'rolled-back': text('Feishu did not connect, so it was rolled back', '未能连接飞书，已自动回滚'),
};
