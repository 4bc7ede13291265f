import { X } from 'lucide-react';
import { sentences, text } from '../../app/common/text';
import type { Advice, AdviceCode, Bot, Problem } from '../../app/manager/api';
import { isCancellation } from '../../app/manager/attention';
import { Recheck } from './Recheck';
import { FixButton } from '../fixes/FixButton';
import { Forward } from '../fixes/Forward';
import { needsForwarding } from '../fixes/message';
import { PluginChoices } from '../fixes/PluginChoices';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import type { Tone } from '../ui/tone';
import { ActionButton, type ActionProps } from './ActionButton';
import { CheckForUpdates } from './CheckForUpdates';
import { useShownOnce, type NoticePlace } from './shown-once';
import { TechnicalDetail } from './TechnicalDetail';

const SEE_ABOVE = text('See the notice above.', '请看上方的提示。');

const FIXED_BY_AN_UPDATE: AdviceCode[] = [
  'incompatible',
  'signals-missing',
  'cannot-check',
  'unknown-delivery',
];

interface Props extends Pick<ActionProps, 'install' | 'again' | 'report' | 'onDismiss'> {
  advice: Advice;
  tone?: Tone;
  role?: 'alert';
  place?: NoticePlace;
}

/** What to do, with the controls that need more room than a button beside the words. */
function NextStep({ advice, bot }: { advice: Advice; bot: Bot }) {
  const t = useText();
  const { code, next, action, fix, link } = advice;
  if (code === 'other-plugin') return <PluginChoices advice={advice} bot={bot} />;
  return (
    <>
      {t(fix ? sentences(next, fix.effect) : next)}
      {action === 'test-feishu' && <Recheck bot={bot} link={link} />}
      {needsForwarding(advice) && <Forward advice={advice} bot={bot} />}
    </>
  );
}

/** What happened, what to do, and the one button that does it. */
export function AdviceNotice({ advice, tone = 'warn', role, place = 'tab', ...context }: Props) {
  const t = useText();
  const { what, next, action, subject, fix, detail } = advice;
  const { install, onDismiss } = context;
  const bot = useStore((state) => findBot(state, subject.bot) ?? findBot(state, install?.botId));
  // It may be all that its tab has to show.
  if (!useShownOnce(advice, place)) return place === 'tab' && <p className="muted">{t(SEE_ABOVE)}</p>;
  // A fix replaces the advice's action, except consent, which is a real alternative.
  const asksConsent = action === 'consent';
  return (
    <Notice
      tone={tone}
      role={role}
      title={t(what)}
      actions={
        <>
          {FIXED_BY_AN_UPDATE.includes(advice.code) && <CheckForUpdates />}
          {context.report && action !== 'copy-report' && (
            <ActionButton action="copy-report" report={context.report} />
          )}
          {fix && bot && <FixButton bot={bot} fix={fix} look={asksConsent ? 'primary' : 'plain'} />}
          {(!fix || !bot || asksConsent) && <ActionButton action={action} subject={subject} {...context} />}
          {onDismiss && <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={onDismiss} />}
        </>
      }
    >
      {bot ? <NextStep advice={advice} bot={bot} /> : t(next)}
      <TechnicalDetail detail={detail} />
    </Notice>
  );
}

export function ProblemNotice({ problem, ...rest }: { problem: Problem } & Omit<Props, 'advice'>) {
  const tone = isCancellation(problem) ? 'neutral' : problem.action === 'consent' ? 'warn' : 'bad';
  return <AdviceNotice advice={problem} report={problem.report} tone={tone} role="alert" {...rest} />;
}
