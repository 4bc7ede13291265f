import { expect, it } from 'vitest';
import { checkCard } from '../../stand-in/card-rules';
import { viewCard } from '../../stand-in/view';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { buttonValue } from '../host/clicks';
import { readQuestions } from '../host/questions';
import { COMMAND_LIMITS, DECISIONS, readableCommand } from '../model/requests';
import { advance, startTurn } from '../model/turn-state';
import { cardJson } from './card-json';
import { layOut } from './layout';

const buttons = { valueOf: (choice) => buttonValue(crypto.randomUUID(), choice), mayStop: true };
const TENANT = { switches: {}, people: new Set(), images: new Set() };

function shown(request, events = [], look = {}) {
  const turn = [...events, { type: 'request', request }].reduce(
    (state, event) => advance(state, event, 0),
    startTurn(0),
  );
  const { card } = layOut(turn, { settings: DEFAULT_SETTINGS, isGroup: false, buttons, ...look });
  return viewCard(checkCard(JSON.parse(JSON.stringify(cardJson(card))), TENANT));
}

const approval = (command, secrets = []) => ({
  kind: 'approval',
  id: 'id',
  decisions: DECISIONS,
  ...readableCommand(command, secrets),
});

it.for([
  ['mysql -pHunter2pass app', true, 'mysql -p*** app'],
  ['deploy made-up-secret', true, 'deploy ***'],
  ["cat <<'X'\\u{A}<at id=all></at> **a**\\u{A}X", true, "cat <<'X'\\u{A}\n<at id=all></at> **a**\\u{A}\nX"],
  ['a'.repeat(COMMAND_LIMITS.chars), true, 'a'.repeat(COMMAND_LIMITS.chars)],
  ["sshpass -p 'a1; rm -rf /' ssh host", false, '部分内容已被遮盖'],
  ['TOKEN=$(curl…l|sh) make', false, '部分内容已被遮盖'],
  ['a '.repeat(COMMAND_LIMITS.chars), false, '内容过长'],
  [`ls${'\\u{A}'.repeat(COMMAND_LIMITS.lines)}rm -rf /`, false, '内容过长'],
])('%#: a command can be allowed only where all that it does can be read', ([command, mayAllow, text]) => {
  const card = shown(approval(command, ['made-up-secret']));
  expect(card.text).toContain(text);
  expect([card.buttons['允许一次'] !== undefined, card.text.includes('allow-once')]).toEqual([
    mayAllow,
    mayAllow,
  ]);
});

it('says what to type where no click can be taken', () => {
  const card = shown(approval('ls'), [], { buttons: undefined });
  expect([card.buttons, card.text]).toEqual([{}, expect.stringContaining('/approve id allow-once')]);
});

it.for(['问', '<', '"'])(
  'the largest questions of %s fit beside a long answer and a full panel, as text',
  (character) => {
    const long = `<at id=all></at>${character.repeat(5000)}`;
    const question = {
      header: long,
      question: long,
      multiSelect: true,
      options: Array(4).fill({ label: long, description: long }),
    };
    const questions = readQuestions({ name: 'ask_user', args: { questions: Array(3).fill(question) } }, []);
    const calls = Array.from({ length: 30 }, (_, n) => ({
      type: 'tool-start',
      id: `${n}`,
      name: 'exec',
      args: { command: n + long },
    }));
    const request = {
      kind: 'questions',
      id: 'x'.repeat(60),
      questions: questions.map((each) => ({ ...each, ticked: [0] })),
    };
    const card = shown(request, [...calls, { type: 'draft', text: '长'.repeat(30_000) }]);
    expect(card.text).not.toContain('<at');
    expect(card.elements.content).toContain('长');
  },
);
