import { Wallet } from 'lucide-react';
import { FREE_PLAN_BUDGET, FREE_QUOTA } from '../../app/common/quota';
import { sentences, text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import type { FeishuPlan, Text, Usage } from '../../app/manager/api';
import { useText } from '../language/text';
import { Choice } from '../ui/Choice';
import { Row } from '../ui/Section';

const WORDS = {
  question: text('Is your Feishu plan the free one?', '你用的是飞书免费版吗？'),
  why: text(
    `It gives your whole company ${formatNumber(FREE_QUOTA)} calls a month. Yes sets a budget of ${formatNumber(FREE_PLAN_BUDGET)} for this bot, so that it uses fewer when they run low. If unsure, choose Yes.`,
    `免费版整个企业每月只有 ${formatNumber(FREE_QUOTA)} 次调用。选“是”会给此机器人设置 ${formatNumber(FREE_PLAN_BUDGET)} 次的预算，让卡片及时开始节省。不确定就选“是”。`,
  ),
  budget: (calls: string) => text(`The budget is ${calls} calls a month.`, `每月预算为 ${calls} 次调用。`),
  split: text(
    'If you have other bots, lower it to leave them a share.',
    '如果还有其他机器人，请调低预算，给它们留出份额。',
  ),
  noBudget: text('No budget is set.', '未设预算。'),
  yes: text('Yes', '是'),
  no: text('No', '否'),
};

function detailOf({ plan, budget }: Usage): Text {
  if (plan === null) return WORDS.why;
  if (budget === 0) return WORDS.noBudget;
  return sentences(WORDS.budget(formatNumber(budget)), ...(plan === 'free' ? [WORDS.split] : []));
}

export function PlanRow({ usage, onAnswer }: { usage: Usage; onAnswer: (plan: FeishuPlan) => void }) {
  const t = useText();
  return (
    <Row
      icon={<Wallet aria-hidden />}
      title={t(WORDS.question)}
      detail={<span role="status">{t(detailOf(usage))}</span>}
    >
      <Choice<FeishuPlan | null>
        hideLabel
        label={t(WORDS.question)}
        value={usage.plan}
        onChange={(plan) => plan && onAnswer(plan)}
        options={[
          { value: 'paid', label: t(WORDS.no) },
          { value: 'free', label: t(WORDS.yes) },
        ]}
      />
    </Row>
  );
}
