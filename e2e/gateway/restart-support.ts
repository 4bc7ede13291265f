import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createManager } from '../../app/manager';
import type { Manager } from '../../app/manager/api';
import { currentPlatform } from '../../app/openclaw/platform';
import { run, type Finished } from '../../app/openclaw/run';
import { exec } from '../../patches/stand-in/script';
import { SESSION_PER_PERSON } from '../rig/config';
import type { Rig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { ROOT } from '../support/home';
import { everShown } from './card-support';

const OWNER = 'ou_owner';

/** The config that `runsApprovedCommand` needs. Its `/exec` must hold for the owner's session alone. */
export const WITH_OWNER = {
  ...SESSION_PER_PERSON,
  commands: { ownerAllowFrom: [OWNER], allowFrom: { '*': ['*'] } },
};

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

/** The owner has a command wait for approval, and approves it as the card says. */
export async function runsApprovedCommand(rig: Rig): Promise<boolean> {
  const file = `approved-${randomUUID()}`;
  const task = `create ${file}`;
  const { played } = rig.model.script(task, [{ tools: [exec(`touch ${file}`)] }, { text: 'Created.' }]);
  const text = `/exec host=gateway security=allowlist ask=always ${task}`;
  const turn = await rig.chat({ user: OWNER }).send({ text });
  const approval = () => /\/approve \w+ allow-once/.exec(everShown(turn))?.[0];
  await rig.until('the command to wait or to fail', () => approval() ?? played.length > 1);
  // The owner's own chat is held up by the turn.
  if (approval()) await rig.chat({ user: OWNER, group: true }).send({ text: approval() });
  await rig.settled();
  return approval() !== undefined && existsSync(join(rig.workspace, file));
}
