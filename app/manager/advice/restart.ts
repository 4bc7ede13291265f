// Messages about restarting the bot: what it costs, and each way in which it can end badly.
import { text, type Text } from '../../common/text';
import { type WithDetail, words, type Remedy, type Wording } from './wording';

type ByHand = Remedy & { foreground: boolean };

const byHand = ({ foreground }: ByHand): Text =>
  foreground
    ? text(
        'It has to be stopped by whoever started it (Ctrl+C in its terminal), and started again.',
        '需要由启动它的人先停止（在它的终端里按 Ctrl+C），再重新启动。',
      )
    : text('It has to be restarted on its own computer.', '需要在它所在的电脑上重启。');

const notRestarted = ({ en, zh }: Text, { isUp, ...how }: ByHand & { isUp: boolean }) =>
  isUp
    ? words(
        'restart',
        text(`${en} The bot is still running.`, `${zh}机器人仍在运行。`),
        text('Try the restart again.', '请再试一次重启。'),
      )
    : words(
        'copy-command',
        text(`${en} The bot is not answering.`, `${zh}机器人目前没有响应。`),
        byHand(how),
        how,
      );

export const RESTART = {
  'restart-needed': () =>
    words(
      'restart',
      text('The bot still runs the code that it started with.', '机器人仍在运行启动时加载的代码。'),
      text('Restart the bot.', '请重启机器人。'),
    ),
  'restart-by-hand': (how: ByHand) =>
    words(
      'copy-command',
      text('This bot cannot be restarted from here.', '无法从这里重启此机器人。'),
      byHand(how),
      how,
    ),
  'restart-cancelled': () =>
    words(
      'restart',
      text('The restart was cancelled. The bot runs on as it was.', '重启已取消，机器人仍按原样运行。'),
      text('Restart it when it suits you.', '请在方便的时候重启。'),
    ),
  'still-busy': ({ minutes }: { minutes: number }) =>
    words(
      'restart',
      text(
        `The bot was still at work after ${minutes} minutes, so it was not restarted.`,
        `等待 ${minutes} 分钟后机器人仍在工作，因此没有重启。`,
      ),
      text('Restart it later, or restart it without waiting.', '请稍后重启，或选择不再等待、立即重启。'),
    ),
  'restart-failed': (details: ByHand & WithDetail & { isUp: boolean }) =>
    notRestarted(text('OpenClaw could not restart.', 'OpenClaw 未能重启。'), details),
  'restart-timed-out': (details: ByHand & { isUp: boolean }) =>
    notRestarted(
      text('OpenClaw’s command did not finish in time.', 'OpenClaw 的命令没有按时结束。'),
      details,
    ),
  'rolled-back': ({ recovered, ...how }: ByHand & { recovered: boolean }) =>
    recovered
      ? words(
          'copy-report',
          text(
            'The Feishu channel did not come back with the card, so the card was rolled back. The channel is up.',
            '安装卡片后机器人未能连上飞书，因此已自动回滚。现已重新连上。',
          ),
          text('Send the report to the maintainers.', '请把报告发给维护者。'),
        )
      : words(
          'copy-command',
          text(
            'The Feishu channel did not come back with the card, so the card was rolled back. The channel is still not up.',
            '安装卡片后机器人未能连上飞书，因此已自动回滚，但仍未连上。',
          ),
          byHand(how),
          how,
        ),
  'rollback-failed': ({ what, next }: Pick<Wording, 'what' | 'next'>) =>
    words(
      'copy-report',
      text(
        `The Feishu channel did not come back with the card, and the card could not be rolled back. ${what.en}`,
        `安装卡片后机器人未能连上飞书，自动回滚也没有成功。${what.zh}`,
      ),
      text(`${next.en} Then roll back, and restart the bot.`, `${next.zh}之后请回滚，并重启机器人。`),
    ),
  'practice-restart': () =>
    words(
      'none',
      text('A practice copy has no bot to restart.', '练习副本没有可重启的机器人。'),
      text('Everything else works as on a real bot.', '其余操作与真实的机器人相同。'),
    ),
};
