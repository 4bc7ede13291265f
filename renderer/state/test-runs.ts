// Each bot's last test with Feishu. It is held here, so that it goes on while the user looks elsewhere.
import { create } from 'zustand';
import type { FeishuTest, Person, Result } from '../../app/manager/api';
import { bridge } from './manager';
import { rescan } from './scan';

export interface TestRun {
  /** Set for a sample. */
  to?: Person;
  at: number;
  reply: Result<FeishuTest>;
}

interface TestRuns {
  running?: 'test' | 'sample';
  last?: TestRun;
}

const NONE: TestRuns = {};
const useAll = create<Record<string, TestRuns | undefined>>(() => ({}));

export const useTestRuns = (botId: string): TestRuns => useAll((all) => all[botId] ?? NONE);

/** Tests the bot, or with `to` sends that person a sample. Both cost calls, so only a click may lead here. */
export async function startFeishuTest(id: string, to?: Person): Promise<void> {
  const { running, last } = useAll.getState()[id] ?? NONE;
  if (running) return;
  useAll.setState({ [id]: { running: to ? 'sample' : 'test', last } });
  const reply = await (to
    ? bridge.call('sendSample', { id, to: to.openId, account: to.account })
    : bridge.call('runFeishuTest', { id }));
  await rescan([id]);
  useAll.setState({ [id]: { last: { to, at: Date.now(), reply } } });
}
