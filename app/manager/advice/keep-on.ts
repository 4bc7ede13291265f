// Messages about "Keep it on".
import { text, type Text } from '../../common/text';
import { besideDetail, words, type Wording } from './wording';

export const KEEP_ON = {
  'no-scheduler': () =>
    words(
      'retry',
      text(
        'This computer has no scheduler that this account can use.',
        '这台电脑上没有此账户可用的定时服务。',
      ),
      text(
        'Ask whoever looks after it to install cron, then try again.',
        '请让维护这台电脑的人安装 cron，然后重试。',
      ),
    ),
  'scheduler-refused': besideDetail(
    words(
      'retry',
      text('The system’s scheduler refused.', '系统的定时服务拒绝了请求。'),
      text(
        'Ask whoever looks after this computer to let this account schedule tasks, then try again.',
        '请让维护这台电脑的人允许此账户设置定时任务，然后重试。',
      ),
    ),
  ),
  'no-node-to-schedule': () =>
    words(
      'retry',
      text('No Node.js was found with which to put the card back.', '没有找到可用来装回卡片的 Node.js。'),
      text(
        'Install Node.js 20 or later on this computer, then try again.',
        '请在这台电脑上安装 Node.js 20 或更高版本，然后重试。',
      ),
    ),
  'not-own-account': ({ path }: { path: string }) =>
    words(
      'none',
      text(
        `Root would be running files that another account can change, in ${path}.`,
        `这会让 root 运行其他账户可以修改的文件（${path}）。`,
      ),
      text(
        'Switch it on as the account that runs the bot, without sudo.',
        '请用运行机器人的账户开启，不要使用 sudo。',
      ),
    ),
};

/** What the admin is sent. `left` is what went wrong, or what is still to do. */
export function repairMessage(bot: string, version: string, isBack: boolean, left?: Wording): Text {
  const { en, zh } = isBack
    ? text('It has been put back.', '已自动装回。')
    : text('It could not be put back.', '未能自动装回。');
  return text(
    [
      `An update removed the card from the bot “${bot}” (plugin ${version}). ${en}`,
      ...(left ? [left.what.en, 'Open Feishu Patch Manager for the next step.'] : []),
    ].join('\n'),
    [
      `一次更新移除了机器人“${bot}”（插件 ${version}）的卡片，${zh}`,
      ...(left ? [left.what.zh, '请打开飞书补丁管理器查看下一步。'] : []),
    ].join('\n'),
  );
}
