// The example turns of the mock-up. Not part of the payload.
import type { CardSettings } from '../contract/settings';
import type { TurnEvent } from '../model/turn-state';

export const SCENE_IDS = ['quick', 'tools', 'thinking', 'failed-tool', 'long', 'background'] as const;
export type SceneId = (typeof SCENE_IDS)[number];

export interface TimedEvent {
  /** Milliseconds after the question. */
  at: number;
  event: TurnEvent;
}

/** One run, which gets one card and perhaps further pages. */
export interface Script {
  startsAt: number;
  events: TimedEvent[];
  /** The name of a background task. */
  task?: string;
  /** A small page, so that an example of paging is short enough to read. */
  pageChars?: number;
}

class Writer {
  readonly events: TimedEvent[] = [];
  private now: number;

  constructor(readonly startsAt = 0) {
    this.now = startsAt;
  }

  after(ms: number, event: TurnEvent): this {
    this.events.push({ at: (this.now += ms), event });
    return this;
  }

  type(type: 'draft' | 'reasoning', text: string, ms: number): this {
    const chars = [...text];
    const steps = Math.ceil(ms / 100);
    this.after(900, { type: 'message-start' });
    for (let step = 1; step <= steps; step++) {
      this.after(100, { type, text: chars.slice(0, Math.ceil((chars.length * step) / steps)).join('') });
    }
    return this;
  }

  comment(text: string): this {
    return this.after(900, { type: 'commentary', text });
  }

  tool(name: string, args: object, ms: number, failure?: string): this {
    const id = `call-${this.events.length}`;
    const failed = failure !== undefined;
    this.after(700, { type: 'tool-start', id, name, args });
    return this.after(ms, { type: 'tool-end', id, failed, exitCode: Number(failed), result: failure });
  }

  answer(text: string, ms = 1500): this {
    return this.type('draft', text, ms).after(100, { type: 'answer', text });
  }

  done(extra: Partial<Script> = {}): Script {
    this.after(100, { type: 'end', outcome: 'done' });
    return { startsAt: this.startsAt, events: this.events, ...extra };
  }
}

export function sceneScripts(
  id: SceneId,
  language: CardSettings['language'],
): { question: string; scripts: Script[] } {
  const say = (zh: string, en: string) => (language === 'zh' ? zh : en);
  const run = new Writer();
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
    case 'long': {
      const week = (n: number) =>
        say(
          `**第 ${n} 周**\n周一与导师确定本周目标，周二到周四跟随团队完成一项真实任务，周五回顾收获与疑问，并把遇到的问题补充到团队手册里，方便下一位新同事查阅。`,
          `**Week ${n}**\nAgree on a goal with your mentor, finish one real task with the team, and add what you learned to the handbook.`,
        );
      run.answer([1, 2, 3, 4, 5, 6].map(week).join('\n\n'), 4000);
      return {
        question: say('写一份六周的新人培训计划', 'Write a six-week plan for a new colleague'),
        scripts: [run.done({ pageChars: week(1).length * 2 + 10 })],
      };
    }
    case 'background': {
      const task = say('竞品调研', 'Competitor research');
      run
        .tool('sessions_spawn', { label: task }, 400)
        .answer(
          say('已交给后台任务，完成后会告诉你。', 'A background task is on it, and will report when done.'),
          800,
        );
      const child = new Writer(1200)
        .tool('web_search', { query: say('协作软件 价格对比', 'team chat pricing') }, 1800)
        .tool('web_fetch', { url: 'https://example.com/pricing' }, 2200)
        .tool('write', { path: 'research/competitors.md' }, 900);
      return {
        question: say('在后台调研一下竞品的价格', 'Research our competitors’ prices in the background'),
        scripts: [run.done(), child.done({ task })],
      };
    }
  }
}
