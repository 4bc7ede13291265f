import { Circle, CircleCheck, CirclePause, CircleX, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { text } from '../../app/common/text';
import type { Operation, OperationStep, Text } from '../../app/manager/api';
import { useText } from '../language/text';
import type { Tone } from '../ui/tone';
import { progressOf, type StepState } from '../state/progress';
import './Steps.css';

const STEPS: Record<OperationStep, Text> = {
  check: text('Check', '检查'),
  backup: text('Back up', '备份'),
  patch: text('Add the card', '写入卡片'),
  verify: text('Verify', '校验'),
  deliver: text('Send what is owed', '补发回复'),
  wait: text('Wait until idle', '等待空闲'),
  'apply-fix': text('Make the change', '执行更改'),
  restart: text('Restart', '重启'),
  health: text('Health check', '健康检查'),
  undo: text('Roll back', '回滚'),
  identify: text('Identify', '识别版本'),
  seam: text('Inspect', '检查结构'),
  rehearse: text('Rehearse', '演练'),
  pin: text('Remember', '记录结果'),
  download: text('Download', '下载'),
};
const RESTORE = text('Put the file back', '换回文件');
const START = text('Start', '启动');
const LIST = text('Steps', '步骤');

const STATES: Record<StepState, { icon: LucideIcon; tone: Tone; words: Text }> = {
  waiting: { icon: Circle, tone: 'neutral', words: text('not done', '未进行') },
  running: { icon: LoaderCircle, tone: 'info', words: text('under way', '进行中') },
  done: { icon: CircleCheck, tone: 'good', words: text('done', '已完成') },
  asking: { icon: CirclePause, tone: 'warn', words: text('waiting for you', '等待你确认') },
  failed: { icon: CircleX, tone: 'bad', words: text('stopped here', '在此停止') },
};

interface Props {
  operation: Operation;
  /** How it ended. */
  title?: string;
  /** What can be done about it. */
  children?: ReactNode;
}

export function Steps({ operation, title, children }: Props) {
  const t = useText();
  const restores = operation.kind === 'rollback' || operation.kind === 'restore';
  const labels = {
    ...STEPS,
    ...(restores && { patch: RESTORE }),
    ...(operation.intent === 'start' && { restart: START }),
  };
  const steps = progressOf(operation);
  if (steps.length === 0 && !title) return null;
  return (
    <div className="progress row">
      {title && <strong role="status">{title}</strong>}
      <ol className="steps grow" aria-label={t(LIST)}>
        {steps.map(([step, state]) => {
          const { icon: Icon, tone, words } = STATES[state];
          return (
            <li key={step} data-tone={tone} aria-current={state === 'running' && 'step'}>
              <Icon className={state === 'running' ? 'spin' : undefined} aria-hidden />
              {t(labels[step])}
              <span className="unseen">: {t(words)}</span>
            </li>
          );
        })}
      </ol>
      {children}
    </div>
  );
}
