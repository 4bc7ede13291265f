// The child process of a rehearsal, which plays scripted turns against a stand-in for Feishu.
// It runs on the user's Node, and an unhandled rejection ends it as it would end a gateway.
import { setTimeout as sleep } from 'node:timers/promises';
import { FeishuStandIn } from '../../../patches/stand-in/feishu';
import { writeResult, task } from '../scratch/child-io';
import { loadPlugin, patchReady, type Plugin } from './plugin';
import type { RehearsalTask, StepResult } from './protocol';
import { playReply } from './reply';
import { replaceNetwork, STAND_IN_DOMAIN } from './transport';
import { CONTROL_TURNS, TURNS, type RehearsedTurn } from './turns';

/** A turn is over when Feishu has heard nothing of it for this long. */
const QUIET_MS = 500;
/** On a busy machine the payload may still be delivering, so a turn that looks wrong gets longer. */
const EXTENDED_QUIET_MS = 5000;

const isControl = (task as RehearsalTask) === 'control';
const feishu = new FeishuStandIn();

// Each turn has an account and a chat of its own, so that they can run side by side.
const turns = Object.entries(isControl ? CONTROL_TURNS : TURNS).map(([step, turn]) => ({
  ...turn,
  step: step as keyof typeof TURNS,
  appId: `cli_${step}`,
}));
const callsOf = (appId?: string) => feishu.calls.filter((call) => call.appId === appId);
const accounts = turns.map(
  ({ step, appId }) => [step, { appId, appSecret: 'made-up', domain: STAND_IN_DOMAIN }] as const,
);
const cfg = { channels: { feishu: { accounts: Object.fromEntries<object>(accounts) } } };

async function problemsOf(
  plugin: Plugin,
  { step, appId, steps, expect }: RehearsedTurn & { step: string; appId: string },
) {
  const { id, chatId, from } = feishu.receive({ userId: `ou_${step}` });
  const params = {
    cfg,
    agentId: 'main',
    accountId: step,
    sessionKey: `agent:main:feishu:direct:${from.id}`,
    // Later builds call both with no guard.
    runtime: { log: console.log, error: console.error },
    chatId,
    sendTarget: `chat:${chatId}`,
    replyToMessageId: id,
    skipReplyToInMessages: true,
  };
  await playReply(plugin, params, steps);
  async function unmetAfter(quietMs: number) {
    do await sleep(quietMs);
    while (callsOf(appId).some(({ at }) => Date.now() - at < quietMs));
    return Object.entries(expect(feishu.visible(chatId), callsOf(appId))).filter(([, isMet]) => !isMet);
  }
  let unmet = await unmetAfter(QUIET_MS);
  if (unmet.length > 0) unmet = await unmetAfter(EXTENDED_QUIET_MS);
  if (unmet.length === 0) return [];
  const messages = feishu.visible(chatId);
  const seen = messages.slice(0, 5).map(({ type, text }) => `${type} ${JSON.stringify(text.slice(0, 120))}`);
  return [
    ...unmet.map(([expectation]) => `Expected ${expectation}.`),
    `The chat showed: ${seen.join(', ') || 'nothing'}`,
  ];
}

replaceNetwork(feishu);
feishu.fault = ({ appId }) => turns.find((turn) => turn.appId === appId)?.fault?.(callsOf(appId));
const plugin = await loadPlugin().catch((error: unknown) =>
  writeResult<StepResult>({ step: 'load', problems: [String(error)] }),
);
if (plugin) {
  if (!isControl) await patchReady();
  writeResult<StepResult>({ step: 'load', problems: [] });
  await Promise.all(
    turns.map(async (turn) => {
      const problems = await problemsOf(plugin, turn).catch((error: unknown) => [String(error)]);
      writeResult<StepResult>({ step: turn.step, problems });
    }),
  );
}
// OpenClaw leaves timers running.
process.exit(0);
