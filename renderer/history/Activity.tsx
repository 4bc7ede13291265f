import { Check, X } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Activity as Entry, ActivityAction, Install, MadeFix, Text } from '../../app/manager/api';
import { nameOfActor } from '../../app/manager/operation-words';
import { ProblemNotice } from '../advice/AdviceNotice';
import { UndoFixButton } from '../fixes/FixButton';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply } from '../state/manager';
import { isRunning } from '../state/operations';
import { findBot, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';
import { REASONS } from './reasons';

const AT_A_TIME = 20;

const WORDS = {
  title: text('Activity', '操作记录'),
  none: text('Nothing has been changed yet.', '还没有做过任何改动。'),
  more: text('Show earlier', '显示更早的记录'),
  failed: text('Not done', '未完成'),
  unknown: text('Done by a later version of this app', '由更新版本的应用执行的操作'),
};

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

/** The log may have been written by any version, so a name in it may be one that we do not know. */
const lookUp = (table: Partial<Record<string, Text>>, name: string) =>
  Object.hasOwn(table, name) ? table[name] : undefined;

interface RowProps {
  entry: Entry;
  botId: string;
  /** The fix that it made or undid. */
  fix: MadeFix | undefined;
}

function EntryRow({ entry: { action, at, before, after, outcome, discarded, by }, botId, fix }: RowProps) {
  const t = useText();
  const isBusy = useStore((state) => isRunning(findBot(state, botId)?.operation));
  const isDone = outcome === 'done';
  const reason = lookUp(REASONS, outcome);
  const hashes = before && after && before !== after ? `${before} → ${after}` : undefined;
  return (
    <Row
      icon={isDone ? <Check data-tone="good" aria-hidden /> : <X data-tone="bad" aria-hidden />}
      title={
        <span title={action}>
          {t(lookUp(ACTIONS, action) ?? WORDS.unknown)}
          {fix && ` · ${t(fix.label)}`}
          {discarded !== undefined && ` · ${discarded}`}
        </span>
      }
      detail={
        !isDone && (
          <span title={outcome}>{[WORDS.failed, ...(reason ? [reason] : [])].map(t).join(' · ')}</span>
        )
      }
    >
      {fix && action === 'fix' && <UndoFixButton id={botId} fix={fix} disabled={isBusy} />}
      <span className="muted small" title={hashes}>
        {by && `${t(nameOfActor(by))} · `}
        <Time at={at} />
      </span>
    </Row>
  );
}

export function Activity({ install }: { install: Install }) {
  const t = useText();
  const [shown, setShown] = useState(AT_A_TIME);
  const reply = useReply('activity', { id: install.id }, install);
  const made = useReply('madeFixes', { id: install.id }, install);
  const fixes = made?.ok ? made.value : [];
  if (!reply) return null;
  if (!reply.ok) return <ProblemNotice problem={reply.problem} install={install} />;
  return (
    <Section title={t(WORDS.title)}>
      {reply.value.length === 0 && <li className="muted">{t(WORDS.none)}</li>}
      {reply.value.slice(0, shown).map((entry, index) => (
        <EntryRow
          key={index}
          entry={entry}
          botId={install.botId}
          fix={fixes.find(({ name }) => name === entry.fix)}
        />
      ))}
      {reply.value.length > shown && (
        <li>
          <Button onClick={() => setShown(shown + AT_A_TIME)}>{t(WORDS.more)}</Button>
        </li>
      )}
    </Section>
  );
}
