// Hard turns, patched against unpatched, and what only a real gateway can show of the card's controls.
// The newest host runs here as January's will.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exec, read } from '../../patches/stand-in/script';
import { hasNewConfig, SESSION_PER_PERSON } from '../rig/config';
import { januaryHost } from '../rig/january-host';
import { prepareRig, type Rig } from '../rig/rig';
import { BACKGROUND_TASK, HARD_TURNS } from './card-scripts';
import { everShown, isOurs, onlyCard, pause, textsOf, untilShown, useSettings } from './card-support';
import { expectNoWorse } from './differential';

const OWNER = 'ou_owner';

describe.for(['2026.9.5', '2026.7.35'])('%s', (version) => {
  const isNew = hasNewConfig(version);
  let rig: Rig;

  const lastSkip = () =>
    JSON.parse(readFileSync(join(rig.stateDir, 'feishu-patch', 'alive.json'), 'utf8')).lastSkip?.reason;

  async function playAll() {
    const task = rig.model.script(BACKGROUND_TASK, [{ tools: [read('notes.txt')] }, { text: 'Forty.' }]);
    const turns = {};
    for (const [name, { chat, steps }] of Object.entries(HARD_TURNS)) {
      turns[name] = await rig.chat(chat).send({ steps });
    }
    await rig.until('the background task', () => task.played[1]?.endedAt);
    await rig.settled();
    const messages = () => Object.values(turns).flatMap((turn) => turn.messages);
    // The plugin of 2026.7.35 can leave a card of its own streaming for good.
    await rig.until(
      'our cards to close',
      () =>
        !messages()
          .filter(isOurs)
          .some(({ card }) => card.streaming),
    );
    return turns;
  }

  async function mutedTurn() {
    const chat = rig.chat({ user: OWNER });
    await chat.command('/send off');
    const turn = await chat.turn([{ tools: [exec('echo salary')] }, { text: 'Quiet.' }]);
    expect(turn.played).toHaveLength(2);
    expect(turn.messages.filter(isOurs)).toEqual([]);
    expect(everShown(turn)).not.toContain('salary');
    const reason = lastSkip();
    await chat.command('/send on');
    return reason;
  }

  beforeAll(async () => {
    const blocks = isNew
      ? { streaming: { chunkMode: 'newline', block: { enabled: true } } }
      : { blockStreaming: true, chunkMode: 'newline' };
    const models = { 'completions/scripted': {}, 'responses/scripted': { codeMode: true } };
    rig = await prepareRig({
      version,
      host: isNew ? await januaryHost() : undefined,
      accounts: { blocks: { renderMode: 'card', ...blocks } },
      config: {
        ...SESSION_PER_PERSON,
        agents: { defaults: { maxConcurrent: 16, ...(isNew && { models }) } },
        commands: { ownerAllowFrom: [OWNER], allowFrom: { '*': ['*'] } },
      },
    });
    useSettings(rig);
  });
  afterAll(() => rig?.close());

  let started;
  const startPatched = () => (started ??= rig.patch().then(() => rig.start()));

  describe('against the unpatched plugin', () => {
    let unpatched, patched;
    beforeAll(async () => {
      await rig.start();
      unpatched = await playAll();
      await rig.stop();
      await startPatched();
      patched = await playAll();
    });

    it.for(Object.entries(HARD_TURNS))('is no worse than unpatched: %s', ([name, turn]) => {
      expect(patched[name].played.length).toBe(unpatched[name].played.length);
      expectNoWorse(turn, unpatched[name].messages, patched[name].messages);
    });

    it('keeps a hand-over’s card open until its task has ended', () => {
      const card = patched['a hand-over to a background task'].messages[0].card.elements;
      expect(card.detailspanel_body).toContain('✅ Stocktake · 完成');
      expect(card.progress).toContain('✅ 完成');
    });
  });

  describe('its controls', () => {
    beforeAll(startPatched);

    describe('with the Stop button and the usage footer', () => {
      beforeAll(() => {
        useSettings(rig, { stopButton: 'on', footer: 'usage' });
        return () => useSettings(rig);
      });

      async function held(chat, options = {}) {
        const gate = pause();
        const steps = [{ tools: [read('notes.txt')] }, { before: gate.wait, text: 'Finished.' }];
        const turn = await chat.send({ steps, ...options });
        await untilShown(rig, turn, '1 个工具');
        await rig.until('the model to be asked again', () => turn.played.length === 2);
        const [{ id, card }] = turn.messages;
        const [value] = Object.values(card.buttons);
        const finish = () => (gate.release(), rig.settled());
        return { turn, finish, click: (user) => chat.click(id, value, user) };
      }

      it('another person’s click, and a late one, stop nothing', async () => {
        const chat = rig.chat({ group: true });
        const first = await held(chat);
        await first.click('ou_other');
        await first.finish();
        await untilShown(rig, first.turn, '✅ 完成');
        const second = await held(chat);
        await first.click();
        await second.finish();
        await untilShown(rig, second.turn, '✅ 完成');
        expect(textsOf(first.turn)).toEqual([
          'Finished.',
          expect.stringContaining('只有提问人'),
          'Finished.',
        ]);
        expect(second.turn.messages[0].card.elements.note).toMatch(
          /模型 scripted · 输入 \d+ · 输出 \d+ · 上下文已用 1%/,
        );
      });
    });

    it('a chat muted by /send off gets nothing of ours', async () => {
      expect(await mutedTurn()).toBe('muted');
    });

    it('the log has no fault of ours', () => {
      expect(rig.gateway.log).not.toMatch(/internal error|left to the plugin|[Uu]nhandled/);
    });

    if (!isNew) {
      // On the older host, which starts sooner.
      it('with neither call for sessions, a muted chat still gets nothing of ours', async () => {
        await rig.stop();
        rig.env.NODE_OPTIONS += ` --require ${JSON.stringify(join(import.meta.dirname, 'no-session-call.cjs'))}`;
        await rig.start();
        expect(await mutedTurn()).toBe('cannot-check');
      });
      return;
    }

    it('counts the calls that code makes, and not the code', async () => {
      const chat = rig.chat();
      await chat.command('/model responses/scripted');
      const run = (code) => ({ tools: [{ name: 'exec', args: { title: 'Sums', code } }] });
      const steps = [
        run('return await read({ path: "notes.txt" })'),
        run('throw new Error("boom")'),
        { text: 'Done.' },
      ];
      const card = onlyCard(await chat.turn(steps));
      expect(card.progress).toContain('已执行 2 个工具（1 个失败）');
      expect(card.detailspanel_body).toMatch(/运行代码\*\*\n- ✗ Sums.* — Error: boom[^]*- notes\.txt/);
    });
  });
});
