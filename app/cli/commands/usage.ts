import type { DayCounts } from '../../manager/api';
import { MISS_RESULTS, missReason, outlookOf } from '../../manager/usage-words';
import type { Invocation, CommandOutput } from '../invocation';
import { usageJson } from '../json';
import { t, translate } from '../language';
import { print, printTable } from '../terminal';

const row = (name: string, { turns, calls, fallbacks, failures }: DayCounts) =>
  [name, turns, calls, fallbacks, failures].map(String);

export async function usage(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const found = await run.unwrapFor(install, run.manager.usage({ id: install.id, plan: run.options.plan }));
  const days = [...found.earlier, ...found.month].filter(
    ({ turns, calls, failures }) => turns + calls + failures > 0,
  );
  return {
    json: usageJson(found),
    show() {
      if (days.length > 0)
        printTable([
          t('day turns calls fallbacks failures', '日期 对话 调用 改用普通消息 失败').split(' '),
          ...days.map((counts) => row(counts.day, counts)),
          row(t('this month', '本月'), found.total),
        ]);
      else print(t('The card has counted no turn yet.', '卡片还没有记录到任何对话。'));
      print('');
      for (const miss of found.total.misses)
        print(`${miss.count} × ${translate(MISS_RESULTS[miss.result])}: ${translate(missReason(miss))}`);
      for (const sentence of outlookOf(found).remarks) print(translate(sentence));
      print(
        t(
          'Other apps, and the plugin’s own calls, share the tenant’s quota and are not counted here.',
          '其他应用和插件自身的调用也占用企业的额度，但不在此统计之内。',
        ),
      );
    },
  };
}
