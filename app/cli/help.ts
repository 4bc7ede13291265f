// The footer of --help, and translations of commander's headings.
import { t } from './language';

const HEADINGS: Record<string, string> = {
  'Usage:': '用法：',
  'Options:': '选项：',
  'Global Options:': '通用选项：',
  'Commands:': '命令：',
};

export const heading = (english: string): string => t(english, HEADINGS[english] ?? english);

export const footer = (): string =>
  t(
    `
TARGET is a bundle, a plugin folder or a state dir. With no TARGET and no --state-dir,
a command acts on the one copy in use.

Examples:
  feishu-patch status                 is the card on?
  feishu-patch install --restart      install, restart when idle, and roll back if that breaks the bot
  feishu-patch rollback               back to the original, from the next turn
  feishu-patch doctor                 why do I not see the card?
  feishu-patch [--check | --dry-run] FILE      the shell installer's form

Exit codes: 0 done or nothing to do, 1 refused or failed, 2 wrong usage,
3 an older patch with no way back to the original.`,
    `
TARGET 可以是插件文件、插件文件夹或 OpenClaw 的状态文件夹。不给出 TARGET 和 --state-dir 时，
命令作用于正在使用的那一份插件。

示例：
  feishu-patch status                 卡片生效了吗？
  feishu-patch install --restart      安装，空闲时重启；若机器人因此出错则自动回滚
  feishu-patch rollback               回滚，从下一轮对话起生效
  feishu-patch doctor                 为什么看不到卡片？
  feishu-patch [--check | --dry-run] FILE      安装脚本的用法

退出码：0 已完成或无需操作，1 被拒绝或失败，2 用法有误，3 带有旧补丁且无法回到原始文件。`,
  );
