// The tests with Feishu that this page has started. Their results are stored with the bot, and come with the scan.
import { create } from 'zustand';
import type { FeishuTest, Person, Result } from '../../app/manager/api';
import { chosenSettings } from './card-settings';
import { bridge } from './manager';
import { rescan } from './scan';
import { findBot, useStore } from './store';

interface TestRun {
  running?: 'test' | 'sample';
  /** The recipient, if it is a sample. */
  to?: Person;
  /** For what the scan does not have: a call that failed, and the sample's button. */
  reply?: Result<FeishuTest>;
}

const NONE: TestRun = {};
const useAll = create<Record<string, TestRun | undefined>>(() => ({}));

export const useTestRun = (botId: string): TestRun => useAll((all) => all[botId] ?? NONE);

/** Tests the bot, or with `to` sends that person a sample. Both cost calls, so only a click may lead here. */
export async function startFeishuTest(id: string, to?: Person): Promise<void> {
  if (useAll.getState()[id]?.running) return;
  useAll.setState({ [id]: { running: to ? 'sample' : 'test', to } });
  const state = useStore.getState();
  const settings = chosenSettings(state, findBot(state, id));
  const reply = await (to
    ? bridge.call('sendSample', { id, to: to.openId, account: to.account, settings })
    : bridge.call('runFeishuTest', { id }));
  await rescan([id]);
  useAll.setState({ [id]: { to, reply } });
}
