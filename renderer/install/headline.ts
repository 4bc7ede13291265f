// What the status box says and offers: the install's situation, unless a task has fresher news.
import { CircleCheck, Undo2 } from 'lucide-react';
import type { Action, Finding, Install, Text } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { sentences, text } from '../language/text';
import { canRestart } from '../state/operations';
import type { Task, TaskKind } from '../state/tasks';
import { situationOf, type Situation } from './situation';
import { SITUATIONS, type Headline } from './situation-words';

export const RUNNING: Record<TaskKind, Text> = {
  install: text('Installing…', '正在安装…'),
  repair: text('Putting the card back…', '正在恢复卡片…'),
  rollback: text('Rolling back…', '正在回滚…'),
  restore: text('Restoring…', '正在还原…'),
  restart: text('Restarting…', '正在重启…'),
  adopt: text('Checking compatibility…', '正在检查兼容性…'),
  practice: text('Fetching a practice copy…', '正在获取练习副本…'),
};

const WORDS = {
  safe: text('Closing this window does not interrupt it.', '即使关闭窗口，操作也不会中断。'),
  checking: text(
    'This can take half a minute. Your bot is not touched.',
    '大约需要半分钟，不会影响你的机器人。',
  ),
  rolledBack: text('Rolled back', '已回滚'),
  restored: text('Backup restored', '已还原备份'),
  keepsOldCode: text('The bot keeps the old code until it restarts.', '机器人在重启前仍会运行旧的代码。'),
  isOriginal: text('The plugin is exactly as it was before the patch.', '插件已与打补丁之前完全一致。'),
  isBackup: text('The plugin is exactly as it was in the backup.', '插件已与备份完全一致。'),
  compatible: text('This version is compatible', '此版本兼容'),
  passed: text('The card passed every check on this computer.', '卡片已在本机通过全部检查。'),
};

export interface Standing extends Headline {
  action: Action;
  /** The backup that undoes what was just done. */
  undo?: string;
}

/** Whether the task still describes the plugin as it is. */
export const isCurrent = ({ ending }: Task, install: Install): boolean =>
  (ending?.sha256 ?? install.sha256) === install.sha256;

/** Where the manager's next action would only be refused, or would do no good. */
const INSTEAD: Partial<Record<Situation, Action>> = {
  locked: 'rescan',
  'read-only': 'rescan',
  unused: 'none',
};

export function standingOf(install: Install, task: Task | undefined, findings: Finding[]): Standing {
  const situation = situationOf(install, findings);
  const usual = {
    ...SITUATIONS[situation],
    action: INSTEAD[situation] ?? install.next,
  };
  // This one button restarts with no further question, so the cost stands beside it.
  if (usual.action === 'repair' && canRestart(install)) usual.body = sentences(usual.body, COMMON.interrupts);
  if (!task || task.ending?.problem) return usual;
  const { kind, ending } = task;
  if (!ending)
    return { ...usual, title: RUNNING[kind], body: kind === 'adopt' ? WORDS.checking : WORDS.safe };
  if (kind === 'adopt') {
    return { ...usual, tone: 'good', icon: CircleCheck, title: WORDS.compatible, body: WORDS.passed };
  }
  if (kind !== 'rollback' && kind !== 'restore') return usual;

  const mustRestart = canRestart(install) && install.gateway !== 'live';
  const settled = kind === 'rollback' ? WORDS.isOriginal : WORDS.isBackup;
  return {
    tone: 'info',
    icon: Undo2,
    title: kind === 'rollback' ? WORDS.rolledBack : WORDS.restored,
    body: mustRestart ? WORDS.keepsOldCode : settled,
    action: mustRestart ? 'restart' : install.next,
    undo: ending.backup ?? undefined,
  };
}
