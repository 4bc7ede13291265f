// Each signal that the card watches for is taken out of a real OpenClaw.
import { expect } from '@playwright/test';
import { SIGNALS, type Signal } from '../../patches/card/contract/host-calls';
import { exec, read, spawn } from '../../patches/stand-in/script';
import { pause, taskCard, useSettings } from '../gateway/card-support';
import { mustRun } from '../rig/cache';
import { LACKING, lackingHost } from '../rig/lacking-host';
import { prepareRig, type Rig } from '../rig/rig';
import { CLI } from '../support/home';
import { test } from './fixtures';

const ANSWER = 'There are forty boxes in the north store.';
const PLAN = { name: 'progress_card', args: { plan: [{ step: 'Count the boxes', status: 'in_progress' }] } };
/** They make every signal due. */
const STEPS = [{ text: 'Let me look first.', tools: [PLAN, exec('echo north; exit 3')] }, { text: ANSWER }];
/**
 * A signal that has come once is never missed, so each row needs a gateway of its own. No signal shares a row with
 * one that stands in for it, or that shows it was due. A row is in the order of `SIGNALS`, as the warning is.
 */
const LACKED_TOGETHER: Signal[][] = [
  ['onAgentRunStart', 'onPartialReply', 'onItemEvent', 'onCommandOutput'],
  ['onAssistantMessageStart', 'onToolStart', 'lifecycle'],
  ['onModelSelected', 'onPlanUpdate', 'tool'],
  ['deliver'],
];

async function doctor(rig: Rig) {
  const command = [process.execPath, CLI, 'doctor', '--json', '--state-dir', rig.stateDir] as const;
  return JSON.parse(await mustRun([...command], { env: rig.env }));
}

async function expectBackgroundCard(rig: Rig) {
  const parent = pause();
  rig.model.script('Count the stock', [
    { tools: [read('notes.txt')] },
    { before: parent.wait, text: 'Forty boxes.' },
  ]);
  const turn = await rig
    .chat()
    .send({ steps: [{ tools: [spawn('Count the stock', 'Stocktake')] }, { text: 'Begun.' }] });
  const task = () => taskCard(turn, 'Stocktake');
  await rig.until('the task to outlive the answer', task).finally(parent.release);
  await rig.until('the task to end', () => task()?.streaming === false);
  expect(task().elements.progress).toContain('✅ 完成 · 已执行 1 个工具');
}

test('every watched signal is taken out', () => {
  expect(LACKED_TOGETHER.flat().sort()).toEqual([...SIGNALS].sort());
});

for (const signals of LACKED_TOGETHER) {
  test(`without ${signals.join(', ')}, the card works and says what is missing`, async ({
    ui,
    open,
    defer,
  }) => {
    const rig = await prepareRig({
      host: await lackingHost(),
      patched: true,
      env: { [LACKING]: signals.join() },
    });
    defer(() => rig.close());
    useSettings(rig);
    await rig.start();
    await open({ env: rig.env });

    const turn = await rig.chat().turn(STEPS);
    await rig.until('the card to close', () => turn.messages[0].card.streaming === false);
    const { content, progress, detailspanel_body: panel } = turn.messages[0].card.elements;
    expect(content).toBe(ANSWER);
    expect(progress).toContain('✅ 完成 · 已执行 1 个工具（1 个失败）');
    expect(panel).toMatch(/Count the boxes[^]*✗ echo north.* — exit 3[^]*💬 Let me look first\./);
    expect(turn.messages).toHaveLength(1);
    if (signals.includes('onAgentRunStart')) await expectBackgroundCard(rig);

    const names = signals.map((signal) => `[^(]+ \\(${signal}\\)`).join('');
    const verb = signals.length > 1 ? 'are' : 'is';
    const words = new RegExp(`The card works, but ${names} ${verb} missing on this OpenClaw\\.`);
    await expect(ui.page.getByText(words)).toBeVisible();
    await expect(ui.headline).toHaveText('The card is on');
    expect(await doctor(rig)).toMatchObject({
      healthy: true,
      findings: [{ code: 'signals-missing', severity: 'warning' }, { code: 'shared-history' }],
      report: expect.stringMatching(words),
    });
  });
}
