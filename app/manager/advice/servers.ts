// Messages about reaching another machine. `name` is how the user knows it.
import { text } from '../../common/text';
import { words } from './wording';

interface Named {
  name: string;
}

export const SERVERS = {
  'connection-lost': ({ name }: Named) =>
    words(
      'rescan',
      text(`The connection to ${name} was lost.`, `与 ${name} 的连接已断开。`),
      text(
        'Whatever had begun there finishes by itself, and rolls back if it must. Connect again to see how it ended.',
        '已经开始的操作会在那边自行完成，必要时自动回滚。重新连接后即可看到结果。',
      ),
    ),
  'restart-before-forgetting': () =>
    words(
      'none',
      text(
        'The plugin is rolled back, but the bot keeps the card until it restarts, so its machine stays on the list.',
        '插件已回滚，但机器人在重启前仍会使用卡片，因此它所在的机器暂时留在列表中。',
      ),
      text('Restart the bot, then try again.', '请重启机器人，然后再试一次。'),
    ),
  'no-node-there': ({ name, range }: Named & { range: string }) =>
    words(
      'retry',
      text(
        `No OpenClaw was found on ${name}: this account has no Node (${range}) to run it.`,
        `在 ${name} 上没有找到 OpenClaw：此账户没有运行它所需的 Node（${range}）。`,
      ),
      text(
        'Check that it is the right server, and sign in as the user who runs the bot.',
        '请确认服务器无误，并使用运行机器人的那个用户登录。',
      ),
    ),
  'cannot-start-there': ({ name, detail }: Named & { detail: string }) =>
    words(
      'retry',
      text(`The manager could not start on ${name}: ${detail}`, `管理器无法在 ${name} 上启动。`),
      text(
        'It needs Linux or macOS, and an account that may run commands and write to its home folder.',
        '需要 Linux 或 macOS，且该账户能够运行命令并写入自己的主目录。',
      ),
    ),
  'bad-reply': ({ name, detail }: Named & { detail: string }) =>
    words(
      'retry',
      text(
        `${name} sent something that this app does not accept (${detail}).`,
        `${name} 发来了本应用无法接受的内容。`,
      ),
      text(
        'Connect again. If it recurs, ask whoever runs it.',
        '请重新连接。如果再次出现，请联系服务器管理员。',
      ),
    ),
};
