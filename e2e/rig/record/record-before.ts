// `npm run record:before`: plays each scene of the mock-up through the unpatched plugin, and saves what it sent.
// `npm run record:before -- SCENE…` records only those, and keeps the rest.
import assert from 'node:assert/strict';
import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answerInWords } from '../../../patches/card/model/requests';
import { hasRequest, scene, SCENE_IDS, type SceneId } from '../../../patches/card/mockup/preview';
import { SETTING_CHOICES, type CardSettings } from '../../../patches/card/contract/settings';
import type { TimedEvent } from '../../../patches/card/mockup/script';
import type { RecordedMessage, Recordings, Verbose } from '../../../patches/stand-in/recording';
import { read } from '../../../patches/stand-in/script';
import type { Seen } from '../../../patches/stand-in/view';
import type { Chat, Turn } from '../chat';
import { SESSION_PER_PERSON } from '../config';
import { writeFiles } from '../home';
import { DEFAULT_VERSION, prepareRig, type Rig } from '../rig';
import { FEISHU_LATENCY_MS, scenarios } from '../scenarios';
import { modelSteps, props, SceneClock, taskFor } from './scene-steps';

const OUTPUT = new URL('../../../renderer/preview/recordings.json', import.meta.url);
const WEB_TOOLS = ['web_search', 'web_fetch'];
const FAILED_TOOL = /exited with code|"status": "error"|not found/;
const ASKS_FIRST = { host: 'gateway', security: 'allowlist', ask: 'on-miss' };
const VERBOSE: Verbose[] = ['on', 'off'];

/** In place of OpenClaw's own, which would go to the internet. */
const OFFLINE_WEB = `(api) => ${JSON.stringify(WEB_TOOLS)}.forEach((name) => api.registerTool({
  name,
  description: name,
  parameters: { type: 'object', properties: {} },
  execute: async () => ({ content: [{ type: 'text', text: 'ok' }] }),
}))`;

function recorded({ at, text, card, history }: Seen, zero: number): RecordedMessage {
  const clock = (time: number) => Math.max(time, at) - zero;
  if (history.length === 0)
    return { kind: card ? 'card' : 'post', frames: [{ at: clock(at), text, streaming: false }] };
  const frames = history
    .map((state) => ({ at: clock(state.at), text: state.elements.content ?? '', streaming: state.streaming }))
    .filter((frame, i, all) => frame.text !== all[i - 1]?.text || frame.streaming !== all[i - 1]?.streaming);
  return { kind: 'card', note: card?.elements.note, frames };
}

const userOf = (...parts: string[]) => `ou_${parts.join('_')}`;

/** A job that waits for its person does not end within the scene. They type their answer when the scene gives it. */
async function recordWait(rig: Rig, chat: Chat, turn: Turn, events: TimedEvent[], clock: SceneClock) {
  await rig.until('the job to start', () => turn.played.length > 0);
  const typed: RecordedMessage[] = [];
  for (const { at, event } of events) {
    await clock.reach(at);
    if (event.type !== 'request' || event.request.outcome !== 'answered') continue;
    const text = event.request.questions.map((question) => answerInWords(question, [])).join('\n');
    const { inbound } = await chat.send({ text });
    typed.push({ kind: 'typed', frames: [{ at: inbound.at - clock.zero, text, streaming: false }] });
  }
  const messages = [...turn.messages.map((message) => recorded(message, clock.zero)), ...typed];
  const calls = events.slice(
    0,
    events.findIndex(({ event }) => event.type === 'request'),
  );
  assert.equal(
    turn.played.length,
    calls.filter(({ event }) => event.type === 'tool-start').length,
    `The job did not wait at its request: ${turn.played.at(-1)?.toolResults.at(-1)}`,
  );
  return messages.sort((a, b) => (a.frames[0]?.at ?? 0) - (b.frames[0]?.at ?? 0));
}

async function record(rig: Rig, id: SceneId, language: CardSettings['language'], verbose: Verbose) {
  const { question, scripts } = scene(id, language);
  const [main, background] = scripts;
  assert.ok(main);
  for (const [name, content] of Object.entries(props(scripts))) {
    await writeFiles(rig.workspace, { [name]: content });
    await chmod(join(rig.workspace, name), 0o755);
  }
  const chat = rig.chat({ user: userOf(id, language, verbose) });
  await chat.command(`/verbose ${verbose}`);

  const clock = new SceneClock();
  const steps = modelSteps(main, clock);
  for (const { at, event } of main.events) {
    if (event.type === 'task' && event.task.outcome)
      rig.model.script(taskFor(event.task.name), [{ before: () => clock.reach(at), text: 'Done.' }]);
  }
  const turn = await chat.send({ text: question, steps });
  if (hasRequest(main)) {
    const messages = await recordWait(rig, chat, turn, main.events, clock);
    // The model would play the steps that are left to the next person who asks the same.
    steps.length = 0;
    // From another chat of the same session, since in this one it would wait behind what was typed.
    await rig.chat({ user: chat.user }).command('/stop');
    console.log(`${id}, ${language}, verbose ${verbose}: ${messages.length} message(s)`);
    return messages;
  }
  let endsAt = Infinity;
  if (background) {
    // The scene ends with the sub-agent's last tool. Its report arrives later, with or without the patch.
    const childSteps = [...modelSteps(background, clock), { text: 'Done.' }];
    const { played } = rig.model.script(taskFor(background.task), childSteps);
    await rig.until('the background task', () => played.length === childSteps.length);
    endsAt = Date.now();
  }
  await rig.until('the answer', () => turn.played[steps.length - 1]?.endedAt);
  await rig.settled();

  const messages = turn.messages.filter(({ at }) => at < endsAt);
  const answer = steps.at(-1)?.text ?? '';
  assert.ok(
    messages.some(({ text }) => text.includes(answer.slice(-6))),
    `The answer of "${id}" did not arrive.`,
  );
  assert.equal(
    turn.played.at(-1)?.toolResults.filter((result) => FAILED_TOOL.test(result)).length,
    main.events.filter(({ event }) => event.type === 'tool-end' && event.failed).length,
    `The tools of "${id}" did not end as the scene says.`,
  );
  console.log(`${id}, ${language}, verbose ${verbose}: ${messages.length} message(s)`);
  return messages.map((message) => recorded(message, clock.zero));
}

async function recordEach<K extends string, V>(keys: readonly K[], make: (key: K) => Promise<V>) {
  const made = {} as Record<K, V>;
  for (const key of keys) made[key] = await make(key);
  return made;
}

const named = process.argv.slice(2);
const chosen = SCENE_IDS.filter((id) => named.length === 0 || named.includes(id));
assert.ok(chosen.length >= named.length, `The scenes are: ${SCENE_IDS.join(', ')}.`);
const earlier = JSON.parse(await readFile(OUTPUT, 'utf8')) as Recordings;
const users = SCENE_IDS.flatMap((id) =>
  SETTING_CHOICES.language.flatMap((language) => VERBOSE.map((v) => userOf(id, language, v))),
);
const rigWith = (exec: object) =>
  prepareRig({
    api: 'openai-responses',
    latencyMs: FEISHU_LATENCY_MS,
    plugins: { 'offline-web': OFFLINE_WEB },
    pluginTools: { 'offline-web': WEB_TOOLS },
    config: {
      ...SESSION_PER_PERSON,
      tools: {
        allow: [
          'read',
          'write',
          'edit',
          'exec',
          'ask_user',
          'sessions_spawn',
          'sessions_yield',
          'progress_card',
          ...WEB_TOOLS,
        ],
        toolSearch: false,
        exec,
        web: { search: { enabled: false }, fetch: { enabled: false } },
      },
      // OpenClaw shows reasoning to its owners only.
      agents: { defaults: { reasoningDefault: 'stream' } },
      commands: { ownerAllowFrom: users },
    },
  });

async function recordOn(exec: object, ids: SceneId[]) {
  if (ids.length === 0) return {};
  const rig = await rigWith(exec);
  try {
    await rig.start();
    // A gateway's first turn and first tools are slow. A command would wait for its approval.
    await rig
      .chat()
      .turn(exec === ASKS_FIRST ? [{ tools: [read('notes.txt')] }, { text: 'Read.' }] : scenarios.tools3);
    return await recordEach(ids, (id) =>
      recordEach(SETTING_CHOICES.language, (language) =>
        recordEach(VERBOSE, (verbose) => record(rig, id, language, verbose)),
      ),
    );
  } finally {
    await rig.close();
  }
}

const scenes = {
  ...earlier.scenes,
  ...(await recordOn(
    ASKS_FIRST,
    chosen.filter((id) => id === 'approval'),
  )),
  ...(await recordOn(
    { pathPrepend: ['~/.openclaw/workspace/bin'] },
    chosen.filter((id) => id !== 'approval'),
  )),
};
const recordings: Recordings = { version: 1, plugin: DEFAULT_VERSION, scenes };
await writeFile(OUTPUT, `${JSON.stringify(recordings)}\n`);
