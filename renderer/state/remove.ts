import type { Problem, Removal, Text } from '../../app/manager/api';
import { sentences, text } from '../language/text';
import { bridge } from './manager';
import { loadPreferences } from './preferences';
import { rescan } from './scan';
import { showNews, useStore } from './store';
import type { Task } from './tasks';

function newsOf({ restartNeeded, kept }: Removal): Text {
  const parts = [text('Removed.', '已移除。')];
  if (restartNeeded.length > 0) {
    parts.push(
      text('A running bot keeps the card until it restarts.', '运行中的机器人在重启前仍会使用卡片。'),
    );
  }
  if (kept.length > 0) {
    parts.push(text('Backups that hold someone’s own edits were kept.', '含有他人修改的备份已保留。'));
  }
  return sentences(...parts);
}

/** For one install, or with no id for all. Resolves to the problem, if there is one. */
export async function remove(id: string | undefined): Promise<Problem | null> {
  const reply = await bridge.call('remove', id ? { id } : {});
  await Promise.all([rescan(), loadPreferences()]);
  if (!reply.ok) return reply.problem;
  // The proof of life is gone with the rest, so only this reply knows which bots still run the card.
  const rolledBack: Task = { kind: 'rollback', plan: [], begun: [], ending: {} };
  const tasks = Object.fromEntries(reply.value.restartNeeded.map((stale) => [stale, rolledBack]));
  useStore.setState((state) => ({ tasks: id ? { ...state.tasks, [id]: undefined, ...tasks } : tasks }));
  showNews(newsOf(reply.value));
  return null;
}
