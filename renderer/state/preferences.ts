import type { RequestOf } from '../../app/manager/api';
import { bridge } from './manager';
import { showProblem, useStore } from './store';

export async function loadPreferences(): Promise<void> {
  const reply = await bridge.call('preferences', {});
  if (reply.ok) useStore.setState({ preferences: reply.value });
}

export async function setPreferences(set: RequestOf<'preferences'>['set']): Promise<void> {
  useStore.setState(({ preferences }) => ({ preferences: preferences && { ...preferences, ...set } }));
  const reply = await bridge.call('preferences', { set });
  if (reply.ok) return;
  showProblem(reply.problem);
  await loadPreferences();
}
