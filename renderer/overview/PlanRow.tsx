import { Wallet } from 'lucide-react';
import { FREE_PLAN_BUDGET, FREE_QUOTA } from '../../app/common/quota';
import { text } from '../../app/common/text';
import type { FeishuPlan, Text, Usage } from '../../app/manager/api';
import { formatCount } from '../../app/manager/usage-words';
import { useText } from '../language/text';
import { Choice } from '../ui/Choice';
import { Row } from '../ui/Section';

const WORDS = {
  question: text('Is your Feishu plan the free one?', '你用的是飞书免费版吗？'),
  why: text(
    `It allows ${formatCount(FREE_QUOTA)} calls a month. Yes sets a budget of ${formatCount(FREE_PLAN_BUDGET)}, so that the card saves calls before they run out. If unsure, choose Yes.`,
    `免费版每月只有 ${formatCount(FREE_QUOTA)} 次调用。选“是”会设置 ${formatCount(FREE_PLAN_BUDGET)} 次的预算，让卡片在额度用完之前开始节省。不确定就选“是”。`,
  ),
  budget: (calls: string) => text(`The budget is ${calls} calls a month.`, `每月预算为 ${calls} 次调用。`),
  noBudget: text('No budget is set.', '未设预算。'),
  yes: text('Yes', '是'),
  no: text('No', '否'),
};

function detailOf({ plan, budget }: Usage): Text {
  if (plan === null) return WORDS.why;
  return budget > 0 ? WORDS.budget(formatCount(budget)) : WORDS.noBudget;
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
