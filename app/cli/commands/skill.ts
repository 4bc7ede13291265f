import type { Invocation, CommandOutput } from '../invocation';
import { skillJson } from '../json';
import { t } from '../language';
import { print } from '../terminal';

export async function skill(run: Invocation, verb: 'add' | 'remove'): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const present = verb === 'add';
  const outcome = await run.unwrapFor(install, run.manager.skill({ id: install.id, present }));
  const message = present
    ? t(
        `The skill is in ${outcome.path}. In a new chat session, send /feishu_patch or ask the bot whether the card is on.`,
        `技能已放在 ${outcome.path}。在新的会话中发送 /feishu_patch，或直接问机器人卡片是否生效。`,
      )
    : outcome.changed
      ? t('The skill is removed.', '技能已移除。')
      : t('There is no skill of ours to remove.', '没有可移除的技能。');
  return { json: skillJson(outcome), show: () => print(message) };
}
