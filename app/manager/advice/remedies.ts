// What mends a cause in OpenClaw: as a fix that the app can make, and as the command that a person would type.
import { sentences, text, type Text } from '../../common/text';
import { formatCommand } from '../../common/command';
import { realPath } from '../../common/read';
import { sha256 } from '../../engine/hash';
import { keyOf, type Edit } from '../../openclaw/config-faults';
import type { Host } from '../../openclaw/host';
import type { Access } from '../../openclaw/plugin-access';
import type { Platform } from '../../openclaw/platform';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { openClawCommand } from '../../openclaw/restart';
import type { Fix, FixChange } from './next-step';
import { type Remedy } from './wording';

// The parts of the manager's context and of a found bot that a remedy needs. Advice imports neither.
type Context = { platform: Platform };
type FoundBot = { host: Host | null; copies: unknown[] };

export interface FixWords {
  label: Text;
  effect: Text;
  caution?: Text;
}

const LOSES_COMMENTS: Text = text(
  'OpenClaw drops the comments of a config that it saves. Undo brings them back.',
  'OpenClaw 保存配置时会去掉其中的注释，撤销即可找回。',
);

const join = (first: Text | undefined, second: Text): Text => (first ? sentences(first, second) : second);

const fixOf = (change: FixChange, { label, effect, caution }: FixWords): Fix => ({
  id: sha256(JSON.stringify(change)).slice(0, 12),
  label,
  effect,
  caution,
  change,
});

export const commandFor = ({ platform }: Context, { host }: FoundBot, ...args: string[]): Remedy => ({
  command: openClawCommand(host, args, platform),
});

/** We run OpenClaw's own commands only where it is a program of this machine. */
const ownsOpenClaw = ({ host }: FoundBot) => host !== null && !host.guest && host.source !== 'practice';

export function configure(context: Context, bot: FoundBot, edit: Edit, words: FixWords): Remedy {
  const value = typeof edit.value === 'string' ? edit.value : JSON.stringify(edit.value);
  const caution = bot.host?.config?.hasComments ? join(words.caution, LOSES_COMMENTS) : words.caution;
  const effect = join(
    words.effect,
    text(
      'The config is backed up first, and nothing else in it changes.',
      '会先备份配置，其余内容保持不变。',
    ),
  );
  return {
    ...commandFor(context, bot, 'config', 'set', keyOf(edit.path), value),
    ...(ownsOpenClaw(bot) && { fix: fixOf({ kind: 'configure', edit }, { ...words, effect, caution }) }),
  };
}

export const reinstallArguments = (version: string | null): string[] => [
  'plugins',
  'install',
  PLUGIN_PACKAGE + (version ? `@${version}` : ''),
  '--force',
];

export function reinstall(context: Context, bot: FoundBot, version: string | null): Remedy {
  const words: FixWords =
    bot.copies.length > 0
      ? {
          label: text('Reinstall the plugin', '重新安装插件'),
          effect: text(
            'OpenClaw downloads the same version of the Feishu plugin again. The bot’s settings stay.',
            'OpenClaw 会重新下载同一版本的飞书插件，机器人的设置保持不变。',
          ),
          caution: text(
            'Changes that someone made to the plugin’s files are replaced. A copy of the file that takes the card is kept.',
            '他人对插件文件所做的修改会被覆盖，但会保留卡片所在文件的副本。',
          ),
        }
      : {
          label: text('Install the plugin', '安装插件'),
          effect: text(
            'OpenClaw downloads its own Feishu plugin, installs it and switches it on.',
            'OpenClaw 会下载、安装并启用它自己的飞书插件。',
          ),
        };
  return {
    ...commandFor(context, bot, ...reinstallArguments(version)),
    ...(ownsOpenClaw(bot) && { fix: fixOf({ kind: 'reinstall', version }, words) }),
  };
}

/** Only root gives a file away, and only its owner or root changes its mode. Root follows no link of the bot's. */
export function fixAccess({ platform }: Context, faults: { wrong: Access; right: Access }[]): Remedy {
  const me = process.getuid?.();
  const isOurs = faults.every(({ wrong, right }) =>
    me === 0 ? realPath(wrong.path) === wrong.path : wrong.uid === me && right.uid === me,
  );
  const commands = faults.flatMap(({ wrong, right }) => [
    ...(wrong.mode === right.mode ? [] : [['chmod', 'o-w', right.path]]),
    ...(wrong.uid === right.uid ? [] : [['chown', String(right.uid), right.path]]),
  ]);
  const change = {
    kind: 'access',
    wrong: faults.map(({ wrong }) => wrong),
    right: faults.map(({ right }) => right),
  } as const;
  const words: FixWords = {
    label: text('Correct the access rights', '修正文件访问权'),
    effect: text(
      'The plugin’s folder and its main file will belong to the bot’s account, and other accounts can no longer change them.',
      '插件文件夹及其主文件将归机器人的账户所有，其他账户不能再修改它们。',
    ),
  };
  return {
    command: commands
      .map((command) => formatCommand([...(isOurs ? [] : ['sudo']), ...command], platform.os))
      .join(' && '),
    ...(isOurs && { fix: fixOf(change, words) }),
  };
}

export const START = fixOf(
  { kind: 'start' },
  {
    label: text('Start the bot', '启动机器人'),
    effect: text(
      'The bot’s service is started, and the bot answers again.',
      '将启动机器人的服务，机器人会恢复回复。',
    ),
    caution: text('Someone may have stopped it on purpose.', '它可能是被人有意停止的。'),
  },
);
