// Where bots come from, besides the search: added folders and the practice copy.
import { text } from '../../app/common/text';
import type { Problem, Result } from '../../app/manager/api';
import { bridge } from './manager';
import { runOperation } from './operations';
import { rescan } from './scan';
import { select, showMessage, showProblem, useStore } from './store';

/** Shows the bot that the folder holds. Resolves to the problem, if there is one. */
export async function addFolder(path: string): Promise<Problem | null> {
  const known = new Set(useStore.getState().scan?.bots.map(({ id }) => id));
  const reply = await bridge.call('addFolder', { path });
  if (!reply.ok) return reply.problem;
  await rescan();
  const bots = useStore.getState().scan?.bots ?? [];
  const added = bots.find(({ id }) => !known.has(id)) ?? bots.find(({ stateDir }) => stateDir === path);
  if (added) select(added.id);
  else showMessage(text('The bot in that folder is in the list already.', '该文件夹中的机器人已在列表中。'));
  return null;
}

async function removeSource(call: Promise<Result<unknown>>): Promise<void> {
  const reply = await call;
  showProblem(reply.ok ? null : reply.problem);
  await rescan();
}

export const forgetFolder = (path: string): Promise<void> =>
  removeSource(bridge.call('forgetFolder', { path }));
export const endPractice = (): Promise<void> => removeSource(bridge.call('endPractice', {}));

export async function startPractice(): Promise<void> {
  await runOperation('startPractice', {});
  const bot = useStore.getState().scan?.bots.find(({ practice }) => practice);
  if (bot) select(bot.id);
}
