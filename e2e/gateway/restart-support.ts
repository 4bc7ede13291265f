import { createManager } from '../../app/manager';
import type { Manager } from '../../app/manager/api';
import { currentPlatform } from '../../app/openclaw/platform';
import { run, type Finished } from '../../app/openclaw/run';
import type { Rig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { ROOT } from '../support/home';

/** The manager in the rig's home. `onAnswer` hears each command that it has run, before the manager does. */
export function managerOn(rig: Rig, onAnswer: (command: string, answer: Finished) => unknown): Manager {
  const overheard: typeof run = async (command, options) => {
    const answer = await run(command, options);
    await onAnswer(command.join(' '), answer);
    return answer;
  };
  const platform = { ...currentPlatform(), env: rig.env, accountHome: rig.home, run: overheard };
  return createManager({ root: ROOT, platform });
}

export async function isOneLiveCard(rig: Rig): Promise<boolean> {
  const [only, ...others] = (await rig.chat().turn(scenarios.silent3)).messages;
  return others.length === 0 && Boolean(only?.text.includes('已执行 3 个工具'));
}
