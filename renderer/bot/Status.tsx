// The status box: the bot's situation in words, or the operation that is running.
import { sentences } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { OutcomeLine, OutcomeNotices } from '../operation/Outcome';
import { running } from '../operation/Running';
import { canRestart, isRunning } from '../state/operations';
import { Hero, type HeroProps } from '../ui/Hero';
import { ActionButton } from '../advice/ActionButton';
import { AdviceNotice } from '../advice/AdviceNotice';
import { styleOf } from '../labels/situation-styles';
import { restartCost } from '../labels/restart-cost';

export function Status({ bot, install }: { bot: Bot; install: Install | undefined }) {
  const { operation } = bot;
  const { situation } = install ?? bot;
  const { kind, action, others, findings } = situation;
  const { title, body } = SITUATION_WORDS[kind];
  const { tone, icon } = styleOf({ situation, operation });
  const outcomeAdvice = operation?.outcome?.problem ?? operation?.outcome?.advice;
  // Not highlighted on a working bot, nor after an attempt that has just failed.
  const isPrimary = action !== 'rollback' && !outcomeAdvice;
  // This one button restarts with no further question, so the text says what a restart interrupts.
  const restartsAtOnce = action === 'repair' && install && canRestart(install);
  // An optional restart is offered in the overview.
  const secondaryActions = others.filter((other) => other !== 'restart');

  const idleStatus: HeroProps = {
    tone,
    icon,
    title,
    body: restartsAtOnce ? sentences(body, restartCost(bot)) : body,
    actions: (
      <>
        {secondaryActions.map((other) => (
          <ActionButton key={other} action={other} install={install} />
        ))}
        <ActionButton action={action} install={install} look={isPrimary ? 'primary' : 'plain'} />
      </>
    ),
    children: operation && <OutcomeLine operation={operation} />,
  };
  const isBusy = isRunning(operation);
  const notices = isBusy
    ? []
    : findings.filter(
        ({ code, fix }) => code !== outcomeAdvice?.code && !(fix && fix.id === outcomeAdvice?.fix?.id),
      );
  return (
    <>
      <Hero {...(isBusy ? running(operation) : idleStatus)} />
      {operation && <OutcomeNotices operation={operation} install={install} />}
      {notices.map((advice, index) => (
        // The status box has this button already.
        <AdviceNotice
          key={index}
          place="status"
          advice={advice.action === action ? { ...advice, action: 'none' } : advice}
          tone={advice.severity === 'note' ? 'info' : 'warn'}
          install={install}
        />
      ))}
    </>
  );
}
