// watch: "Keep it on".
import type { KeepOn } from '../../manager/api';
import type { Invocation, CommandOutput } from '../invocation';
import { keepOnJson } from '../json';
import { t } from '../language';
import { usageError, ownCommand, unwrap } from '../outcome';
import { print } from '../terminal';

const NOBODY = 'nobody';

function show(
  { on, scheduler, everyMinutes, lastRunAt, tell, lastMessage }: KeepOn,
  targetArgs: string[],
): void {
  if (!on) return print(t('Keep it on is off.', '自动保持已关闭。'));
  print(
    ['green', t('Keep it on is on.', '自动保持已开启。')],
    t(
      ` Every ${everyMinutes} minutes, ${scheduler} puts back a card that an update removed, and restarts the bot if it must.`,
      `${scheduler} 每 ${everyMinutes} 分钟检查一次：卡片被更新移除就装回，必要时重启机器人。`,
    ),
  );
  const ran = lastRunAt && new Date(lastRunAt).toLocaleString();
  print(ran ? t(`It last ran at ${ran}.`, `上次运行：${ran}。`) : t('It has not run yet.', '尚未运行过。'));
  if (!tell) return;
  const who = tell.name ?? tell.openId;
  print(t(`It tells ${who} in Feishu.`, `结果会通过飞书告知 ${who}。`));
  if (lastMessage?.delivered === false)
    print(['yellow', t('The last message could not be sent.', '上一条消息未能发出。')], '\n  ', [
      'bold',
      ownCommand('test-card', ...targetArgs),
    ]);
}

/** A bot whose plugin is gone still has its job. */
async function chooseBot(run: Invocation): Promise<{ id: string; targetArgs: string[] }> {
  const [bot, another] = (await run.scan()).bots;
  if (bot && !another) return { id: bot.id, targetArgs: run.scopeArgs };
  const install = await run.singleStateDir();
  return { id: install.id, targetArgs: run.targetArgs(install) };
}

export async function watch(run: Invocation, verb?: 'on' | 'off'): Promise<CommandOutput> {
  const { tell } = run.options;
  if (tell !== undefined && verb !== 'on')
    throw usageError(t('--tell goes with “watch on”.', '--tell 只能与“watch on”一起使用。'));
  const { id, targetArgs } = await chooseBot(run);
  const request = { id, on: verb && verb === 'on', tell: tell === NOBODY ? null : tell };
  const state = await unwrap(run.manager.keepOn(request), targetArgs);
  return { json: keepOnJson(state), show: () => show(state, targetArgs) };
}
