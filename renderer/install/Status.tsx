import type { Install } from '../../app/manager/api';
import { text, useText } from '../language/text';
import { rollBack } from '../state/operations';
import { openDialog, useStore } from '../state/store';
import { dismissTask } from '../state/tasks';
import { Button } from '../ui/Button';
import { Hero } from '../ui/Hero';
import { ActionButton } from './ActionButton';
import { AdviceNotice, ProblemNotice } from './AdviceNotice';
import { useFindings, worthShowing } from './findings';
import { isCurrent, standingOf } from './headline';
import { Steps } from './Steps';

const WORDS = {
  undo: text('Undo', '撤销'),
  usePack: text('Use a pack', '使用补丁包'),
};

export function Status({ install }: { install: Install }) {
  const t = useText();
  const { id } = install;
  const findings = useFindings(install);
  const warnings = useStore((state) => state.scan?.warnings) ?? [];
  const lastTask = useStore((state) => state.tasks[id]);
  const task = lastTask && isCurrent(lastTask, install) ? lastTask : undefined;
  const { tone, icon, title, body, action, undo } = standingOf(install, task, findings);
  const { problem, advice } = task?.ending ?? {};
  const notices = worthShowing(install, [...findings, ...warnings], problem ?? advice);
  const isFree = install.writable && !install.locked;
  // A bot that works should not invite a click, and neither should a button that has just got nowhere.
  const isInviting = action !== 'rollback' && !advice && problem?.action !== 'consent';
  const dismiss = () => dismissTask(id);

  const actions = (
    <>
      {undo && <Button onClick={() => void rollBack(id, undo)}>{t(WORDS.undo)}</Button>}
      {!undo && isFree && install.canRollBack && action !== 'rollback' && (
        <ActionButton action="rollback" install={install} />
      )}
      {action === 'adopt' && install.packs.length > 0 && (
        <Button onClick={() => openDialog({ type: 'install', id })}>{t(WORDS.usePack)}</Button>
      )}
      {!install.writable && action === 'rescan' && <ActionButton action="show-folder" install={install} />}
      <ActionButton action={action} install={install} look={isInviting ? 'primary' : 'plain'} />
    </>
  );

  return (
    <>
      <Hero
        tone={tone}
        icon={icon}
        title={t(title)}
        body={t(body)}
        busy={task?.ending === null}
        actions={actions}
      >
        {task && <Steps task={task} />}
      </Hero>
      {problem && (
        <ProblemNotice problem={problem} install={install} again={task?.again} onDismiss={dismiss} />
      )}
      {advice && <AdviceNotice advice={advice} role="alert" install={install} onDismiss={dismiss} />}
      {task?.ending !== null &&
        notices.map((notice, index) => <AdviceNotice key={index} advice={notice} install={install} />)}
    </>
  );
}
