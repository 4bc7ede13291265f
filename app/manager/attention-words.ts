// Why a bot needs attention, in the few words that fit a row of the list. Safe in a browser.
import { text } from '../common/text';
import type { AdviceCode, OperationKind, Text } from './api';

const each = (codes: AdviceCode[], label: Text) => Object.fromEntries(codes.map((code) => [code, label]));

const KEEP_ON_FAILED = text('Keep it on has failed', '自动保持失败');

export const FINDING_LABELS: Partial<Record<AdviceCode, Text>> = {
  ...each(['not-connected', 'unhealthy'], text('Not connected to Feishu', '未连上飞书')),
  'not-running': text('Bot stopped', '机器人未运行'),
  'no-answer': text('Not responding', '没有响应'),
  'another-gateway': text('Its port is taken', '端口被占用'),
  'not-loaded': text('Card not loaded', '卡片未加载'),
  'answers-lost': text('Answers not delivered', '有回复未送达'),
  'already-tried': KEEP_ON_FAILED,

  'quota-low': text('Quota running out', '额度即将用完'),
  'quota-spent': text('Quota used up', '额度已用完'),
  ...each(['scope-missing', 'scopes-needed'], text('Permission missing', '缺少飞书权限')),
  ...each(['feishu-refused', 'card-refused', 'app-refused'], text('Refused by Feishu', '被飞书拒绝')),
  ...each(['credentials-refused', 'secret-unread'], text('App secret not working', '应用密钥不可用')),
  'feishu-unreachable': text('Cannot reach Feishu', '无法访问飞书'),
  'test-broke': text('Test did not finish', '测试未完成'),

  'broken-config': text('Config is broken', '配置文件有误'),
  'broken-settings': text('Card settings broken', '卡片设置有误'),
  ...each(['plugin-disabled', 'channel-off'], text('Feishu is switched off', '飞书已停用')),
  'account-off': text('An account is off', '有账号已停用'),
  'no-account': text('No Feishu account', '没有飞书账号'),
  ...each(['streaming-off', 'not-streamed'], text('Streaming is off', '流式回复已关闭')),
  ...each(['render-raw', 'message-tool'], text('A setting blocks the card', '配置挡住了卡片')),
  ...each(['send-policy', 'chat-muted'], text('Replies are muted', '回复被禁止发送')),
  'rewriting-hook': text('A plugin blocks the card', '其他插件挡住了卡片'),
  'two-plugins': text('Two Feishu plugins', '有两个飞书插件'),
  ...each(['plugin-refused', 'plugin-linked'], text('Plugin is not loaded', '插件无法加载')),
  'wrong-copy': text('Card on the wrong copy', '卡片装错了副本'),
  'which-copy': text('Several plugin copies', '插件有多个副本'),
  ...each(['differs-from-release', 'suspected-patch'], text('Plugin was edited', '插件已被修改')),
  'read-only': text('Read-only', '只读'),
  ...each(
    ['signals-missing', 'cannot-check', 'unknown-delivery'],
    text('OpenClaw has changed', 'OpenClaw 有变化'),
  ),
  'plugin-in-stopped-container': text('Container is stopped', '容器已停止'),
  'state-lost-on-recreation': text('Data not on a volume', '数据未挂载到卷'),
};

/** Ways for an operation to end that say more than that it failed. */
export const PROBLEM_LABELS: Partial<Record<AdviceCode, Text>> = {
  interrupted: text('Interrupted', '操作已中断'),
  'rolled-back': text('Failed, rolled back', '失败，已回滚'),
  'rollback-failed': text('Failed, not rolled back', '失败，未能回滚'),
  ...each(['still-busy', 'restart-failed', 'restart-timed-out'], text('Restart failed', '重启失败')),
  'already-tried': KEEP_ON_FAILED,
};

export const FAILURE_LABELS: Record<OperationKind, Text> = {
  install: text('Install failed', '安装失败'),
  repair: text('Card not put back', '未能装回卡片'),
  rollback: text('Rollback failed', '回滚失败'),
  restore: text('Restore failed', '还原失败'),
  restart: text('Restart failed', '重启失败'),
  adopt: text('Check failed', '检查未通过'),
  remove: text('Removal failed', '移除失败'),
  fix: text('Fix failed', '修复失败'),
  'undo-fix': text('Undo failed', '撤销失败'),
  practice: text('Download failed', '下载失败'),
};

export const OTHER_LABELS = {
  consent: text('Waiting for your consent', '等待你的确认'),
  finding: text('Needs a look', '需要查看'),
};
