// The example turns of the mock-up. Not part of the payload.
import type { CardSettings } from '../contract/settings';
import { ScriptWriter, type Script } from './script';

export const SCENE_IDS = [
  'quick',
  'tools',
  'plan',
  'thinking',
  'failed-tool',
  'approval',
  'question',
  'long',
  'hand-over',
  'background',
] as const;
export type SceneId = (typeof SCENE_IDS)[number];

export function sceneScripts(
  id: SceneId,
  language: CardSettings['language'],
): { question: string; scripts: Script[] } {
  const say = (zh: string, en: string) => (language === 'zh' ? zh : en);
  const run = new ScriptWriter();
  switch (id) {
    case 'quick':
      run.answer(
        say(
          '上海下午 3 点是伦敦上午 **7 点**（夏令时为 8 点）。',
          '3 pm in Shanghai is **7 am** in London (8 am in summer).',
        ),
      );
      return {
        question: say('上海下午 3 点是伦敦几点？', 'What is 3 pm Shanghai time in London?'),
        scripts: [run.done()],
      };
    case 'tools':
      run
        .comment(say('我先看一下本周的销售数据。', 'Let me look at this week’s sales first.'))
        .tool('read', { path: 'reports/sales-week-12.csv' }, 500)
        .tool('exec', { command: 'python3 summarise.py --week 12' }, 2200)
        .tool('web_search', { query: say('三月 零售 行业增速', 'retail growth in March') }, 900)
        .tool('write', { path: 'reports/weekly.md' }, 400)
        .answer(
          say(
            '周报已写好：\n\n- 销售额 **128 万元**，比上周增长 6%\n- 华东区增长最快\n- 退货率降至 1.8%',
            'The weekly report is ready:\n\n- Sales were **1.28 million**, up 6% on last week\n- The east region grew fastest\n- Returns fell to 1.8%',
          ),
        );
      return {
        question: say('帮我整理本周的销售周报', 'Put together this week’s sales report'),
        scripts: [run.done()],
      };
    case 'plan': {
      const steps = [
        say('读取各部门的报销单', 'Read each team’s expense claims'),
        say('核对发票', 'Check the invoices'),
        say('对照差旅标准', 'Compare with the travel policy'),
        say('写汇总报告', 'Write the summary'),
      ];
      run
        .plan(steps, 0)
        .tool('read', { path: 'finance/claims-q1.csv' }, 600)
        .plan(steps, 1)
        .tool('exec', { command: 'python3 check_invoices.py' }, 2200)
        .plan(steps, 2)
        .tool('read', { path: 'policies/travel.md' }, 500)
        .plan(steps, 3)
        .tool('write', { path: 'finance/summary-q1.md' }, 400)
        .plan(steps, 4)
        .answer(
          say(
            '一季度 214 笔报销已核对完毕，其中 **3 笔**缺少发票，**2 笔**超出差旅标准。',
            'All 214 claims are checked: **3** lack an invoice, and **2** are over the travel limit.',
          ),
          1000,
        );
      return {
        question: say('核对一下一季度的报销', 'Check the first quarter’s expense claims'),
        scripts: [run.done({ speed: 30 })],
      };
    }
    case 'thinking':
      run
        .type(
          'reasoning',
          say(
            '按月付一年是 99 × 12 = 1188 元。按年付是 999 元，相差 189 元。',
            'Monthly comes to 99 × 12 = 1,188 a year. Yearly is 999, which is 189 less.',
          ),
          2500,
        )
        .answer(say('**按年付**更划算，一年省 189 元。', '**Yearly** is cheaper, by 189 a year.'));
      return {
        question: say('每月 99 元和每年 999 元，哪个划算？', 'Which is cheaper: 99 a month or 999 a year?'),
        scripts: [run.done()],
      };
    case 'failed-tool':
      run
        .tool('exec', { command: 'npm test' }, 2400, '2 tests failed')
        .comment(say('有两个测试没通过，我来修一下。', 'Two tests fail. I will fix them.'))
        .tool('edit', { path: 'src/report.ts' }, 500)
        .tool('exec', { command: 'npm test' }, 2000)
        .answer(
          say(
            '日期格式有误，已修复，测试全部通过。',
            'The date format was wrong. It is fixed, and all tests pass.',
          ),
        );
      return {
        question: say('跑一下测试，有问题就修', 'Run the tests and fix what fails'),
        scripts: [run.done()],
      };
    case 'approval':
      run
        .tool('read', { path: 'exports/index.csv' }, 500)
        .approval('rm -r exports/2025', 6000, 900)
        .answer(
          say(
            '去年导出的 **312 份**报表已删除，今年的都还在。',
            'Last year’s **312 reports** are deleted. This year’s are all kept.',
          ),
        );
      return {
        question: say('把去年导出的报表清理掉', 'Clear out last year’s exported reports'),
        scripts: [run.done()],
      };
    case 'question':
      run
        .tool('read', { path: 'office/rooms.csv' }, 500)
        .question(
          {
            header: say('时间', 'Time'),
            text: say('周四有两个空档，订哪个？', 'Thursday has two free slots. Which one?'),
            options: [
              {
                label: say('上午十点', '10 am'),
                description: say('大会议室，12 人', 'Large room, 12 seats'),
              },
              { label: say('下午三点', '3 pm'), description: say('小会议室，6 人', 'Small room, 6 seats') },
            ],
          },
          6000,
        )
        .tool('edit', { path: 'office/bookings.csv' }, 500)
        .answer(
          say('已订好：**周四上午十点**，大会议室。', 'Booked: **Thursday at 10 am**, in the large room.'),
        );
      return {
        question: say('订一间周四开评审会的会议室', 'Book a room for Thursday’s review'),
        scripts: [run.done()],
      };
    case 'long': {
      // A card holds three tables, so this is paged as it would be in Feishu, and is still short enough to read.
      const topics = say(
        '认识团队,熟悉产品,跟访客户,处理工单,独立报价,主持例会,转正答辩',
        'The team,The product,Customer visits,Support tickets,Quotes,Running a meeting,Review',
      ).split(',');
      const week = (topic: string, index: number) =>
        say(
          `**第 ${index + 1} 周：${topic}**\n\n| 时间 | 安排 |\n|---|---|\n| 周一 | 与导师确定目标 |\n| 周二至周四 | 完成一项真实任务 |\n| 周五 | 回顾并补充手册 |`,
          `**Week ${index + 1}: ${topic}**\n\n| When | What |\n|---|---|\n| Mon | Agree on a goal |\n| Tue to Thu | Finish a real task |\n| Fri | Look back |`,
        );
      run.answer(topics.map(week).join('\n\n'), 4000);
      return {
        question: say(
          '写一份七周的新人培训计划，每周一张表',
          'Write a seven-week plan for a new colleague, a table a week',
        ),
        scripts: [run.done()],
      };
    }
    case 'hand-over': {
      const east = { id: 'east', name: say('华东仓库', 'East warehouse') };
      const south = { id: 'south', name: say('华南仓库', 'South warehouse') };
      const reading = (target: string) => ({ name: 'read', target });
      run
        .tool('sessions_spawn', { label: east.name }, 200)
        .task(east, 0)
        .tool('sessions_spawn', { label: south.name }, 200)
        .task(south, 0)
        .after(500, { type: 'standby', standby: 'handed-over' })
        .task({ ...east, call: reading('stock/east.csv') }, 700)
        .task({ ...south, call: reading('stock/south.csv') }, 500)
        .task({ ...east, outcome: 'done' }, 1800)
        .task({ ...south, outcome: 'done' }, 2000)
        .after(600, { type: 'standby' })
        .tool('write', { path: 'stock/summary.md' }, 500)
        .after(1200, {
          type: 'answer',
          text: say(
            '两个仓库共 **9,120 件**，比账面少 14 件。',
            'The two warehouses hold **9,120 items**, 14 fewer than the books say.',
          ),
        });
      return {
        question: say('盘点两个仓库，再给我总数', 'Count both warehouses, then give me the total'),
        scripts: [run.done()],
      };
    }
    case 'background': {
      const task = say('竞品调研', 'Competitor research');
      run
        .tool('sessions_spawn', { label: task }, 400)
        .task({ id: 'research', name: task }, 0)
        .answer(
          say('已交给后台任务，完成后会告诉你。', 'A background task is on it, and will report when done.'),
          800,
        );
      const turn = run.done();
      // The task gets its own card when the answer has closed the first.
      const child = new ScriptWriter(turn.events.at(-1)?.at)
        .tool('web_search', { query: say('协作软件 价格对比', 'team chat pricing') }, 1800)
        .tool('web_fetch', { url: 'https://example.com/pricing' }, 2200)
        .tool('write', { path: 'research/competitors.md' }, 900);
      return {
        question: say('在后台调研一下竞品的价格', 'Research our competitors’ prices in the background'),
        scripts: [turn, child.done({ task })],
      };
    }
  }
}
