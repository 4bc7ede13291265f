// Operations in words, for the window and the command alike. Safe in a browser.
import { text, type Text } from '../common/text';
import type { Actor, Intent, Operation, OperationKind } from './api';

const OPERATION_WORDS: Record<OperationKind | Intent, { running: Text; done: Text }> = {
  install: { running: text('Installing…', '正在安装…'), done: text('Installed', '已安装') },
  repair: { running: text('Putting the card back…', '正在装回卡片…'), done: text('Put back', '已装回卡片') },
  rollback: { running: text('Rolling back…', '正在回滚…'), done: text('Rolled back', '已回滚') },
  restore: { running: text('Restoring…', '正在还原…'), done: text('Backup restored', '已还原备份') },
  restart: { running: text('Restarting…', '正在重启…'), done: text('Restarted', '已重启') },
  undo: { running: text('Undoing…', '正在撤销…'), done: text('Undone', '已撤销') },
  start: { running: text('Starting…', '正在启动…'), done: text('Started', '已启动') },
  adopt: {
    running: text('Checking compatibility…', '正在检查兼容性…'),
    done: text('This version is compatible', '此版本兼容'),
  },
  remove: { running: text('Removing…', '正在移除…'), done: text('Removed', '已移除') },
  fix: { running: text('Fixing…', '正在修复…'), done: text('Fixed', '已修复') },
  'undo-fix': {
    running: text('Undoing the fix…', '正在撤销修复…'),
    done: text('The fix is undone', '已撤销修复'),
  },
  practice: {
    running: text('Fetching a practice copy…', '正在获取练习副本…'),
    done: text('Fetched', '已获取'),
  },
};

const ACTION_OF: Record<Intent, OperationKind> = { undo: 'restore', start: 'restart' };

/** The operation's intent, if it is about this action: an install that starts the bot is still an install. */
export const intentFor = (action: string, { intent }: Operation): Intent | undefined =>
  intent && ACTION_OF[intent] === action ? intent : undefined;

export const operationWords = (operation: Operation): { running: Text; done: Text } =>
  OPERATION_WORDS[intentFor(operation.kind, operation) ?? operation.kind];

export function nameOfActor({ client, user }: Actor): Text {
  if (client === 'schedule') return text('Keep it on', '自动保持');
  return client === 'window'
    ? text(`${user}, in the window`, `${user}（窗口）`)
    : text(`${user}, by command`, `${user}（命令行）`);
}

export function startedBy(actor: Actor): Text {
  const { en, zh } = nameOfActor(actor);
  return text(`Started by ${en}.`, `发起者：${zh}。`);
}
