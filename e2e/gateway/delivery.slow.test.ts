// What a turn owes its chat, on a real gateway: through an outage and Feishu's refusals.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { exec } from '../../patches/stand-in/script';
import { DEFAULT_VERSION, startRig } from '../rig/rig';
import { report } from '../rig/scenarios';

const CARD_SCOPE = 'cardkit:card:write';
const ANSWER = report(8);

describe.for([DEFAULT_VERSION, '2026.7.35'])('on %s', (version) => {
  let rig;
  beforeAll(async () => void (rig = await startRig({ version, patched: true })));
  afterAll(() => rig?.close());
  afterEach(() => {
    rig.feishu.fault = () => undefined;
    rig.feishu.switches.audit = null;
    rig.feishu.scopes.grant(CARD_SCOPE);
  });

  const stored = (name) => JSON.parse(readFileSync(join(rig.stateDir, 'feishu-patch', name), 'utf8'));
  const said = ({ messages }) => messages.map(({ card, text }) => card?.elements.content ?? text);
  const dispatches = () => rig.gateway.count(/dispatch complete/);

  /** Resolves once OpenClaw has finished with the turn. Feishu is still away from its answer's first word on. */
  async function turnIntoOutage() {
    const before = dispatches();
    let isAway = false;
    rig.feishu.fault = ({ body }) => {
      isAway ||= JSON.stringify(body).includes('门店');
      return isAway ? { kind: 'drop' } : undefined;
    };
    const turn = await rig.chat().send({ steps: [{ thinkMs: 1000, text: ANSWER }] });
    await rig.until('OpenClaw to move on', () => dispatches() > before);
    expect(said(turn).join()).not.toContain('门店');
    return turn;
  }

  async function arrives(turn) {
    rig.feishu.fault = () => undefined;
    const isThere = () => said(turn).join().includes('门店') && !turn.messages[0].card?.streaming;
    await rig.until('the answer', isThere, 60_000);
    await rig.settled();
    expect(said(turn).map((text) => text.trim())).toEqual([ANSWER]);
  }

  it('an answer that meets an outage arrives after OpenClaw has moved on', async () => {
    await arrives(await turnIntoOutage());
  });

  it('so does a normal message where the card is refused, and the turn after the grant has its card', async () => {
    rig.feishu.scopes.withdraw(CARD_SCOPE);
    await arrives(await turnIntoOutage());
    expect(stored('alive.json')).toMatchObject({
      lastTurn: { delivery: 'fallback' },
      lastAttempts: [
        { refusal: { code: 99991672, scopes: [CARD_SCOPE], link: expect.stringContaining('/auth?q=') } },
      ],
    });
    rig.feishu.scopes.grant(CARD_SCOPE);
    expect((await rig.chat().turn([{ text: 'Back' }])).messages[0].card.elements.progress).toContain('✅');
    expect(stored('alive.json').lastAttempts[0].refusal).toBeUndefined();
  });

  it('an answer that the audit refuses leaves one card, which says so', async () => {
    rig.feishu.switches.audit = /@corp/;
    const { messages } = await rig.chat().turn([{ thinkMs: 1000, text: 'li@corp.cn' }]);
    expect(messages).toMatchObject([
      { card: { streaming: false }, text: expect.stringContaining('内容审核') },
    ]);
  });

  it('a mention is followed by a message that notifies that person and the asker', async () => {
    rig.feishu.people.add('ou_li');
    const chat = rig.chat({ group: true });
    const turn = await chat.turn([{ tools: [exec('sleep 1')] }, { text: 'Ask <at id=ou_li></at>' }]);
    expect(turn.messages[1].text).toContain(`<at user_id="${chat.user}"></at> <at user_id="ou_li"></at>`);
  });
});
