// `npm run record:before`: plays each scene of the mock-up through the unpatched plugin, and saves what it sent.
// `npm run record:before -- SCENE…` records only those, and keeps the rest.
import assert from 'node:assert/strict';
import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scene, SCENE_IDS, type SceneId } from '../../../patches/card/mockup/preview';
import { SETTING_CHOICES, type CardSettings } from '../../../patches/card/contract/settings';
import type { RecordedMessage, Recordings, Verbose } from '../../../patches/stand-in/recording';
import type { Seen } from '../../../patches/stand-in/view';
import { SESSION_PER_PERSON } from '../config';
import { writeFiles } from '../home';
import { DEFAULT_VERSION, prepareRig, type Rig } from '../rig';
import { FEISHU_LATENCY_MS, scenarios } from '../scenarios';
import { modelSteps, props, SceneClock, taskFor } from './scene-steps';

const OUTPUT = new URL('../../../renderer/preview/recordings.json', import.meta.url);
const WEB_TOOLS = ['web_search', 'web_fetch'];
const FAILED_TOOL = /exited with code|"status": "error"|not found/;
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
const rig = await prepareRig({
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
        'sessions_spawn',
        'sessions_yield',
        'progress_card',
        ...WEB_TOOLS,
      ],
      toolSearch: false,
      exec: { pathPrepend: ['~/.openclaw/workspace/bin'] },
      web: { search: { enabled: false }, fetch: { enabled: false } },
    },
    // OpenClaw shows reasoning to its owners only.
    agents: { defaults: { reasoningDefault: 'stream' } },
    commands: { ownerAllowFrom: users },
  },
});
try {
  await rig.start();
  // A gateway's first turn and first tools are slow.
  await rig.chat().turn(scenarios.tools3);
  const scenes = await recordEach(chosen, (id) =>
    recordEach(SETTING_CHOICES.language, (language) =>
      recordEach(VERBOSE, (verbose) => record(rig, id, language, verbose)),
    ),
  );
  const recordings: Recordings = {
    version: 1,
    plugin: DEFAULT_VERSION,
    scenes: { ...earlier.scenes, ...scenes },
  };
  await writeFile(OUTPUT, `${JSON.stringify(recordings)}\n`);
} finally {
  await rig.close();
}
