// Wrapped tools, plans, approvals and the clock. The orders of events are those of real gateways.
import { expect } from 'vitest';
import { sleep } from '../feishu/refusals';
import { scenario } from '../testing/fake-clock';

const status = ({ card }) => card.progress.replace(/<\/?font[^>]*>/g, '').split('  \n');
const failed = (text) => ({ isError: true, result: { content: [{ type: 'text', text }] } });
const untrusted = (text) =>
  `SECURITY NOTICE: Be careful.\n\n<<<EXTERNAL_UNTRUSTED_CONTENT id="1">>>\nSource: API\n---\n${text}\n<<<END_EXTERNAL_UNTRUSTED_CONTENT id="1">>>`;
const plan = (turn, texts, done) =>
  turn.on('onPlanUpdate', {
    steps: texts.map((step, n) => ({
      step,
      status: n < done ? 'completed' : n > done ? 'pending' : 'in_progress',
    })),
  });

scenario('a wrapped call counts once, as the tool inside, and a look-up not at all', async (bot) => {
  const turn = bot.dispatch().start();
  const args = { action: 'read', doc_token: 'abc' };
  const endWrapper = turn.tool('tool_call', { id: 'openclaw:feishu:feishu_doc', args });
  turn.tool('feishu_doc', args, 'call-1')(failed(untrusted('{"error": "No access"}')));
  endWrapper(failed(untrusted('{"tool": {}}')));
  turn.tool('tool_search', { query: 'wiki' })();
  turn.tool('tool_call', { id: 'crm', args: { query: 'Acme' } })(failed('{"error": "Unknown tool id"}'));
  turn.tool('tool_call', { id: 'progress_card', args: {} })();
  await turn.finish('Done');
  expect(status(turn)).toEqual(['✅ 完成 · 已执行 2 个工具（2 个失败） · 0s']);
  expect(turn.card.detailspanel_body.split('\n\n').slice(1)).toEqual([
    '**文件 · 读取文档**\n- ✗ 读取文档 — No access',
    '**其他 · crm**\n- ✗ Acme — Unknown tool id',
  ]);
});

scenario('code counts as the calls that it makes', async (bot) => {
  for (const wrapper of ['exec', 'tool_search_code']) {
    const turn = bot.dispatch().start();
    const end = turn.tool(wrapper, { code: 'await read(…)' });
    for (const path of ['a', 'b']) turn.tool('read', { path }, 'call-1')();
    end();
    await turn.finish('Done');
    expect(turn.card.detailspanel_body).toBe('**2 个工具 · 0s**\n\n**文件 · 读取**\n- a\n- b');
  }
});

scenario('a plan stands above the status line, at no call of its own, and ends in the panel', async (bot) => {
  const texts = Array.from({ length: 10 }, (_, n) => `Step ${n + 1}`);
  const [planned, unplanned] = [bot.dispatch().start(), bot.dispatch().start()];
  await sleep(3000);
  for (const done of [0, 5]) {
    plan(planned, texts, done);
    for (const turn of [planned, unplanned]) turn.tool('exec', { command: 'make' });
    await sleep(3000);
  }
  expect(status(planned)).toEqual([
    ...[
      '… 前面还有 3 步',
      '✓ Step 4',
      '✓ Step 5',
      '▸ Step 6',
      '○ Step 7',
      '○ Step 8',
      '○ Step 9',
      '… 后面还有 1 步',
    ],
    '⏳ 6/10 · 2 个工具 · 6s · 终端 make',
  ]);
  await Promise.all([planned.finish('Done'), unplanned.finish('Done')]);
  expect(status(planned)).toHaveLength(1);
  expect(planned.card.detailspanel_body).toContain('**计划 · 6/10**\n- ✓ Step 1\n');
  expect(planned.messages[0].history.length).toBe(unplanned.messages[0].history.length);
});

scenario('a plan stays text, and can be cleared', async (bot) => {
  const turn = bot.dispatch().start();
  plan(turn, ['Tell <at id=all></at>'], 0);
  await sleep(3000);
  expect(turn.card.progress).toContain('Tell &#60;at');
  plan(turn, [], 0);
  await sleep(3000);
  expect(status(turn)).toEqual(['⏳ 思考中...']);
  await turn.finish('Done');
});

scenario('the clock is never a minute stale, and names no finished command', async (bot) => {
  const turn = bot.dispatch().start();
  const end = turn.tool('exec', { command: 'make' });
  for (let seconds = 7; seconds < 1800; seconds += 7) {
    await sleep(7000);
    const [, minutes = 0, rest] = /· (?:(\d+)m)?(\d+)s ·/.exec(status(turn)[0]);
    expect(seconds - (60 * Number(minutes) + Number(rest))).toBeLessThan(60);
    expect(status(turn)[0].endsWith('终端 make')).toBe(seconds <= 700);
    if (seconds === 700) end();
  }
  await turn.finish('Done');
});
