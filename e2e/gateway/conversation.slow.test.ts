// People who speak during a job, on OpenClaw's defaults.
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ask, read } from '../../patches/stand-in/script';
import { hasNewConfig } from '../rig/config';
import { startRig, type Rig } from '../rig/rig';
import { everShown, pause, textsOf, untilShown, useSettings } from './card-support';
import { buttonOn, buttonsOf, cardsOf, chatIn, longCommand, marker, notesOf } from './conversation-support';
import { PLACES, statusesOf, untilAllClosed, WITH_TOPICS } from './conversation-support';

/** After the conversation, OpenClaw quotes a group's latest messages again, as it does unpatched. */
const CONTEXT = /<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>[^]*?<<<END/g;
const OWNER = 'ou_owner';
/** Only an owner may mute a chat. With one named, the others need leave to give any command. */
const commands = { ownerAllowFrom: [OWNER], allowFrom: { '*': ['*'] } };
const CITY = ['城市', '北京', '上海'];

describe.for(['2026.9.5', '2026.7.35'])('%s', (version) => {
  const isNew = hasNewConfig(version);
  let rig: Rig;

  beforeAll(async () => {
    rig = await startRig({ version, patched: true, config: { ...WITH_TOPICS, commands } });
    useSettings(rig, { stopButton: 'on' });
  });

  afterAll(async () => {
    const { log } = rig.gateway;
    await rig.close();
    expect(log.match(/.*(?:internal error|dead-lettered|keeping for retry).*/g)).toBeNull();
  });

  /** A job of two commands, held in the first. */
  async function twoCommands(chat) {
    const [first, second] = [longCommand(rig), marker(rig)];
    const steps = [{ tools: [first.call] }, { tools: [second.call] }, { text: 'Both ran.' }];
    const turn = await chat.send({ steps });
    await first.started();
    return { turn, first, second };
  }

  async function asked(chat, questions, extra?) {
    const turn = await chat.send({ steps: [{ tools: [ask(questions, extra)] }, { text: 'Booked.' }] });
    await rig.until('the notice', () => notesOf(turn).length > 0);
    const heard = async () => (await untilAllClosed(rig, turn), turn.played[1].toolResults.at(-1));
    return { turn, heard };
  }

  const click = async (chat, turn, label, { sends = true } = {}) => {
    const { id, value } = await buttonOn(rig, turn, label);
    await chat.click(id, value, chat.user, sends);
  };

  describe.for(PLACES)('in a %s', (place) => {
    const isGroup = place !== 'direct chat';

    it('a correction and then /stop leave the next command unrun, and the correction too', async () => {
      const chat = chatIn(rig, place);
      const { turn, first, second } = await twoCommands(chat);
      const correction = await chat.send({ text: '等等，不对', steps: [{ text: 'Too late.' }] });
      await untilShown(rig, turn, isNew ? '↩ 已收到补充：等等，不对' : '⏳ 排队中');
      await chat.send({ text: '/stop' });
      await untilAllClosed(rig, turn).finally(first.end);
      // OpenClaw brings an abandoned message back after a second or so.
      await sleep(4000);
      expect(statusesOf(turn)).toEqual(isNew ? ['⏹ 已停止'] : ['⏹ 已停止', '⏹ 已停止']);
      expect([second.hasRun(), correction.played]).toEqual([false, []]);
    });

    it('the Stop button stops it, with no second message', async () => {
      const chat = chatIn(rig, place);
      const { turn, first, second } = await twoCommands(chat);
      await click(chat, turn, isGroup ? '停止（仅提问人可用）' : '停止');
      await untilAllClosed(rig, turn).finally(first.end);
      expect([statusesOf(turn), notesOf(turn), buttonsOf(turn)]).toEqual([['⏹ 已停止'], [], []]);
      expect(second.hasRun()).toBe(false);
    });

    it.for([1, 2])(
      'people who write at random moments are each heard once, in their order (seed %i)',
      async (seed) => {
        const draws = fc.sample(fc.noBias(fc.nat(1000)), {
          seed: seed + 10 * PLACES.indexOf(place),
          numRuns: 36,
        });
        const random = () => draws.pop() / 1000;
        const first = chatIn(rig, place);
        const people = [first, ...[1, 2].map(() => (isGroup ? first.as() : rig.chat()))];
        const work = () => [
          { thinkMs: 900 * random(), tools: [read('notes.txt')] },
          { thinkMs: 600 * random(), text: 'Noted.' },
        ];
        const sent = people.map(() => []);
        await Promise.all(
          people.map(async (person, index) => {
            const pauses = Array.from({ length: 4 }, () => 1500 * random() ** 2);
            for (const ms of pauses) {
              await sleep(ms);
              sent[index].push(await person.send({ steps: work() }));
              if (ms > 1000) await person.send({ text: '/status' });
            }
          }),
        );
        const turns = sent.flat();
        const textOf = ({ inbound }) => inbound.content.text;
        const heard = () =>
          turns
            .flatMap(({ played }) => played)
            .sort((a, b) => a.askedAt - b.askedAt)
            .at(-1)
            ?.heard.replace(CONTEXT, '') ?? '';
        await rig.until('each to be heard', () => turns.every((turn) => heard().includes(textOf(turn))));
        for (const [turn] of sent) await untilAllClosed(rig, turn);

        expect(turns.map((turn) => heard().split(textOf(turn)).length - 1)).toEqual(turns.map(() => 1));
        for (const own of sent) {
          const positions = own.map((turn) => heard().indexOf(textOf(turn)));
          expect(positions).toEqual(positions.toSorted((a, b) => a - b));
          expect(new Set(statusesOf(own[0]))).toEqual(new Set(['✅ 完成']));
        }
      },
    );

    if (isGroup) {
      it('others wait on cards of their own, and are told of their answers', async () => {
        useSettings(rig, { notifyAfter: 1 });
        const chat = chatIn(rig, place);
        const { turn, first } = await twoCommands(chat);
        const [li, wang] = [chat.as(), chat.as()];
        const waiting = [
          await li.send({ steps: [{ text: 'For Li.' }] }),
          await wang.send({ steps: [{ text: 'For Wang.' }] }),
        ];
        await rig.until(
          'their cards',
          () => statusesOf(turn).filter((status) => status === '⏳ 排队中…').length === 2,
        );
        await chat.as().send({ text: 'Lunch is at noon.', mentionBot: false, dropped: true });
        await sleep(1500);
        first.end();
        await untilAllClosed(rig, turn, 3).finally(() => useSettings(rig, { stopButton: 'on' }));

        expect(cardsOf(turn).map(({ card }) => card.elements.content)).toEqual([
          'Both ran.',
          'For Li.',
          'For Wang.',
        ]);
        expect(turn.played.at(-1).heard).not.toContain(waiting[0].inbound.content.text);
        const told = notesOf(turn).map((note) => /ou_\w+/.exec(note)[0]);
        expect(told).toEqual([chat.user, li.user, wang.user]);
        const next = await chat.turn([{ text: 'Noted.' }]);
        expect(next.played[0].heard).toContain('Lunch is at noon.');
      });
    }

    // Hosts before 2026.9 neither steer a message from Feishu, nor have a tool for questions.
    if (isNew) {
      it('corrections reach the run before its next command, in order and on the same card', async () => {
        const chat = chatIn(rig, place);
        const { turn, first, second } = await twoCommands(chat);
        await chat.send({ text: `等等，只发给上海的 ${chat.user}` });
        const steps = [{ text: 'Shanghai only.' }, { text: 'And by air.' }];
        const last = await chat.send({ text: `还有，走空运 ${chat.user}`, steps });
        await untilShown(rig, turn, '↩ 已收到补充：还有');
        await sleep(500);
        first.end();
        await untilAllClosed(rig, turn);

        expect(second.hasRun()).toBe(false);
        expect(last.played.at(-1).heard).toMatch(/只发给上海的[^]*走空运/);
        expect(textsOf(turn)).toEqual([expect.stringContaining('Shanghai only.')]);
        expect(cardsOf(turn)[0].card.elements.detailspanel_body).toMatch(/只发给上海的[^]*走空运/);
        expect(turn.calls.filter(({ op }) => op === 'card.create')).toHaveLength(1);
      });

      it('/status is answered at once, and another command keeps its place', async () => {
        const chat = chatIn(rig, place);
        const { turn, first } = await twoCommands(chat);
        await chat.send({ text: '/whoami' });
        await chat.send({ text: '/status' });
        await rig.until('the status', () => notesOf(turn).join().includes('OpenClaw'));
        expect(notesOf(turn)).toHaveLength(1);
        first.end();
        await untilAllClosed(rig, turn);
        expect(turn.messages.map(({ text }) => text).at(-1)).toContain(chat.user);
      });

      it.for([
        ['上海', '上海'],
        ['2', '上海'],
        ['去杭州吧', '去杭州吧'],
      ])('typing %s answers a question', async ([text, answer]) => {
        const chat = chatIn(rig, place);
        const { turn, heard } = await asked(chat, [CITY]);
        expect(cardsOf(turn)[0].card).toMatchObject({
          summary: '⏸ 等你回答',
          text: expect.stringContaining('1. 北京'),
        });
        await chat.send({ text });
        expect(await heard()).toContain(`城市: ${answer}\\n`);
        const mention = isGroup ? `<at user_id="${chat.user}"></at> ` : '';
        expect(textsOf(turn)).toEqual(['Booked.', `${mention}⏸ 等你回答，见上方卡片`]);
        expect(buttonsOf(turn)).toEqual([]);
        expect(cardsOf(turn)[0].card.elements.detailspanel_body).toMatch(
          new RegExp(`✓ 已回答.*${chat.user}.*城市: ${answer}`),
        );
      });

      it('several questions take clicks and typing together, and an option that reads like a command', async () => {
        const chat = chatIn(rig, place);
        const { turn, heard } = await asked(chat, [
          CITY,
          ['Then', 'Stop', 'Go on'],
          ['Seat', 'Aisle', 'Window'],
        ]);
        await click(chat, turn, 'Stop', { sends: false });
        await chat.send({ text: '1', dropped: true });
        await rig.until('both answers', () => !buttonsOf(turn).includes('北京'));
        await click(chat, turn, 'Window');
        expect(await heard()).toContain('城市: 北京\\nThen: Stop\\nSeat: Window');
        expect(textsOf(turn)).toHaveLength(2);
      });
    }
  });

  it('a /stop takes back its sender’s waiting message, whose card says so', async () => {
    const chat = chatIn(rig, 'topic');
    const { turn, first } = await twoCommands(chat);
    const other = chatIn(rig, 'topic');
    const waiting = await other.send({ steps: [{ text: 'Never.' }], dropped: true });
    await untilShown(rig, waiting, '⏳ 排队中');
    await other.send({ text: '/stop' });
    await untilShown(rig, waiting, '⏹ 已停止');
    first.end();
    await untilAllClosed(rig, turn, 2);
    await sleep(3000);
    expect([statusesOf(turn), waiting.played]).toEqual([['✅ 完成', '⏹ 已停止'], []]);
  });

  // Hosts before 2026.9 interrupt nothing for a message from Feishu.
  it.for([['followup', '✅ 完成'], ...(isNew ? [['interrupt', '⏹ 已停止']] : [])])(
    'in the queue mode %s, OpenClaw decides what a follow-up does, and it has its own card',
    async ([mode, status]) => {
      const chat = chatIn(rig, 'group');
      await chat.command(`/queue ${mode}`);
      const command = longCommand(rig);
      const turn = await chat.send({ steps: [{ tools: [command.call] }] });
      await command.started();
      await chat.send({ steps: [{ tools: [read('notes.txt')] }, { text: 'The follow-up.' }] });
      await rig.until('its card', () => cardsOf(turn).length === 2).finally(command.end);
      await untilAllClosed(rig, turn, 2);
      expect([statusesOf(turn), textsOf(turn).at(-1)]).toEqual([[status, '✅ 完成'], 'The follow-up.']);
      expect(cardsOf(turn)[0].text).not.toContain('↩');
    },
  );

  it('a message that waits while its chat is muted shows no tool', async () => {
    const chat = chatIn(rig, 'group', OWNER);
    const { turn, first } = await twoCommands(chat);
    await chat.send({ text: '/send off' });
    const waiting = await chat.send({ steps: [{ tools: [read('notes.txt')] }, { text: 'Unheard.' }] });
    await untilShown(rig, turn, '⏳ 排队中').finally(first.end);
    await rig.until('its run', () => waiting.played.length === 2);
    await rig.settled();
    expect(statusesOf(turn)).toEqual(['✅ 完成']);
  });

  if (isNew) {
    it('only the asker answers: another’s click is refused once, and their message waits', async () => {
      const chat = chatIn(rig, 'group');
      const { turn, heard } = await asked(chat, [CITY], { multiSelect: true });
      const other = chat.as();
      for (let count = 0; count < 2; count++) await click(other, turn, '☐ 北京', { sends: false });
      await other.send({ steps: [{ text: 'For the other.' }] });
      await untilShown(rig, turn, '⏳ 排队中');
      await click(chat, turn, '☐ 上海', { sends: false });
      await buttonOn(rig, turn, '☑ 上海');
      await click(chat, turn, '☐ 北京', { sends: false });
      await buttonOn(rig, turn, '☑ 北京');
      await click(chat, turn, '选好了');
      expect(await heard()).toContain('城市: 北京, 上海');
      await untilShown(rig, turn, 'For the other.');
      expect(notesOf(turn).slice(1)).toEqual([
        `<at user_id="${other.user}"></at> 只有提问人可以使用这个按钮。`,
      ]);
    });

    it('a message from another direct chat is not taken for the answer, and a queued job can ask too', async () => {
      const [chat, other] = [rig.chat(), rig.chat()];
      const gate = pause();
      const first = await chat.send({
        steps: [{ before: gate.wait, tools: [ask([CITY])] }, { text: 'Booked.' }],
      });
      await rig.until('the first run', () => first.played.length > 0);
      const second = await other.send({
        steps: [{ tools: [ask([['Seat', 'Aisle', 'Window']])] }, { text: 'Seated.' }],
      });
      await untilShown(rig, second, '⏳ 排队中');
      gate.release();
      await untilShown(rig, first, '⏸ 等你回答');
      const third = await rig.chat().send({ steps: [{ text: 'Third.' }] });
      await untilShown(rig, third, '⏳ 排队中');
      await chat.send({ text: '1' });
      await click(other, second, 'Aisle');
      await untilAllClosed(rig, third);
      expect([first, second, third].map((turn) => textsOf(turn)[0])).toEqual([
        'Booked.',
        'Seated.',
        'Third.',
      ]);
      expect(everShown(second)).not.toContain('Question for you');
    });

    it('a question that nobody answers says that it has expired', async () => {
      const call = ask([CITY]);
      const steps = [
        { tools: [{ ...call, args: { ...call.args, timeoutSeconds: 30 } }] },
        { text: 'I guessed.' },
      ];
      const turn = await rig.chat().send({ steps });
      await untilAllClosed(rig, turn);
      expect(cardsOf(turn)[0].card.elements.detailspanel_body).toContain('⌛ 已过期 · 城市');
    });

    it('messages that wait when the gateway crashes are answered after it, even with the patch rolled back', async () => {
      const chat = chatIn(rig, 'group');
      const { turn, first } = await twoCommands(chat);
      const waiting = [];
      for (const text of ['One.', 'Two.', 'Three.'])
        waiting.push(await chat.as().send({ steps: [{ text }], dropped: true }));
      await rig.until('their cards', () => cardsOf(turn).length === 4);
      await rig.stop('SIGKILL');
      first.end();
      await rig.rollBack();
      await rig.start();
      await rig.until('each message', () => waiting.every(({ played }) => played.length > 0));
    });
  }
});
