// Messages about reaching another machine. `name` is how the user knows it.
import { text } from '../../common/text';
import { words, type WithDetail } from './wording';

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
        'Check that it is the right server, and sign in as root or as the user who runs the bot.',
        '请确认服务器无误，并使用 root 或运行机器人的那个用户登录。',
      ),
    ),
  'cannot-start-there': ({ name }: Named & WithDetail) =>
    words(
      'retry',
      text(`The manager could not start on ${name}.`, `管理器无法在 ${name} 上启动。`),
      text(
        'It needs Linux or macOS, and an account that may run commands and write to its home folder.',
        '需要 Linux 或 macOS，且该账户能够运行命令并写入自己的主目录。',
      ),
    ),
  'endless-banner': ({ name }: Named) =>
    words(
      'retry',
      text(
        `A start-up script on ${name}, such as .bashrc, prints without end.`,
        `${name} 上的某个启动脚本（例如 .bashrc）在不停地输出内容。`,
      ),
      text(
        'Ask whoever runs it to keep that script quiet in sessions that have no terminal.',
        '请让服务器管理员修改该脚本，使它在没有终端的会话中不输出内容。',
      ),
    ),
  'docker-refused': ({ name }: Named & WithDetail) =>
    words(
      'retry',
      text(
        `Docker on ${name} did not list its containers, so a bot in one cannot be found.`,
        `${name} 上的 Docker 没有列出容器，因此找不到容器中的机器人。`,
      ),
      text(
        'Check that Docker runs, and use root or an account of the group “docker”.',
        '请确认 Docker 正在运行，并使用 root 或 docker 组中的账户。',
      ),
    ),
  'no-such-place': ({ name, known }: Named & { known: string[] }) =>
    words(
      'none',
      text(
        `No account, WSL distro or container named “${name}” has an OpenClaw that can be reached from here.`,
        `没有找到名为“${name}”且装有 OpenClaw 的账户、WSL 发行版或容器。`,
      ),
      known.length > 0
        ? text(`Name one of these: ${known.join(', ')}.`, `请从这些名称中选择：${known.join('、')}。`)
        : text('Only root can reach other accounts.', '只有 root 才能访问其他账户。'),
    ),
  'bad-reply': ({ name }: Named & WithDetail) =>
    words(
      'retry',
      text(`${name} sent something that this app does not accept.`, `${name} 发来了本应用无法接受的内容。`),
      text(
        'Connect again. If it recurs, ask whoever runs it.',
        '请重新连接。如果再次出现，请联系服务器管理员。',
      ),
    ),
};
