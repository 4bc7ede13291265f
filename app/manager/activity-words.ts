// The activity log in words, for the window and the command alike. Safe in a browser.
import { text, type Text } from '../common/text';
import { reasonFor } from './activity-reasons';
import type { Activity, ActivityAction, Intent } from './api';

const ACTIONS: Record<ActivityAction, Text> = {
  install: text('Install', '安装'),
  update: text('Update', '更新'),
  rollback: text('Roll back', '回滚'),
  restore: text('Restore a backup', '还原备份'),
  repair: text('Put the card back', '装回卡片'),
  'auto-rollback': text('Automatic rollback, after the bot failed to connect', '机器人未能连接，已自动回滚'),
  'test-card': text('Test with Feishu', '用飞书测试'),
  sample: text('Send a sample', '发送示例'),
  fix: text('Fix', '修复'),
  'undo-fix': text('Undo a fix', '撤销修复'),
  remove: text('Remove', '移除'),
  adopt: text('Compatibility check', '兼容性检查'),
  restart: text('Restart', '重启'),
  settings: text('Change card settings', '修改卡片设置'),
  discard: text('Delete undelivered answers', '删除未送达的回复'),
  skill: text('Change the skill', '修改技能'),
};

const INTENTS: Record<Intent, Text> = {
  undo: text('Undo the last change', '撤销上一次改动'),
  start: text('Start the bot', '启动机器人'),
};

const UNKNOWN = text('Done by a later version of this app', '由更新版本的应用执行的操作');

const isKnown = (action: string): action is ActivityAction => Object.hasOwn(ACTIONS, action);

export function actionWords({ action, intent, discarded }: Activity): Text {
  const { en, zh } = intent ? INTENTS[intent] : isKnown(action) ? ACTIONS[action] : UNKNOWN;
  return discarded === undefined ? text(en, zh) : text(`${en} (${discarded})`, `${zh}（${discarded}）`);
}

export function outcomeWords({ outcome }: Activity): Text {
  if (outcome === 'done') return text('Done', '已完成');
  const unknown = outcome
    ? text(`The log says “${outcome}”`, `记录的原因为“${outcome}”`)
    : text('No reason was logged', '没有记录原因');
  const { en, zh } = reasonFor(outcome) ?? unknown;
  return text(`Not done · ${en}`, `未完成 · ${zh}`);
}
