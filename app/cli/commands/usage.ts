import type { DayCounts, Usage } from '../../manager/api';
import type { Invocation, CommandOutput } from '../invocation';
import { usageJson } from '../json';
import { t } from '../language';
import { print, printTable } from '../terminal';

const row = (name: string, { turns, calls, fallbacks, failures }: DayCounts) =>
  [name, turns, calls, fallbacks, failures].map(String);

function forecast({ budget, freeQuota, runsOutOn, today, projectedCalls }: Usage): string {
  const limit = budget
    ? t(`the budget of ${budget} calls`, `${budget} 次调用的预算`)
    : t(`the free plan’s ${freeQuota} calls`, `免费版的 ${freeQuota} 次调用额度`);
  if (!runsOutOn)
    return t(
      `At this rate the month takes ${projectedCalls} calls, within ${limit}.`,
      `照此速度，本月将调用 ${projectedCalls} 次，不会超出${limit}。`,
    );
  return runsOutOn <= today
    ? t(`On ${runsOutOn} the card had used up ${limit}.`, `${runsOutOn}，卡片已用完${limit}。`)
    : t(
        `At this rate the card uses up ${limit} on ${runsOutOn}.`,
        `照此速度，卡片将在 ${runsOutOn} 用完${limit}。`,
      );
}

export async function usage(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const found = await run.unwrapFor(install, run.manager.usage({ id: install.id }));
  const days = [...found.earlier, ...found.month].filter(
    ({ turns, calls, failures }) => turns + calls + failures > 0,
  );
  return {
    json: usageJson(found),
    show() {
      if (days.length === 0)
        return print(t('The card has counted no turn yet.', '卡片还没有记录到任何对话。'));
      printTable([
        t('day turns calls fallbacks failures', '日期 对话 调用 改用普通消息 失败').split(' '),
        ...days.map((counts) => row(counts.day, counts)),
        row(t('this month', '本月'), found.total),
      ]);
      print(`\n${forecast(found)}`);
      if (found.isAheadOfBudget)
        print(
          t(
            'Use is ahead of the budget, so turns take the economy pace.',
            '用量已超前于预算，因此卡片改用省额度节奏。',
          ),
        );
      print(
        t(
          'Other apps, and the plugin’s own calls, share the tenant’s quota and are not counted here.',
          '其他应用和插件自身的调用也占用企业的额度，但不在此统计之内。',
        ),
      );
    },
  };
}
