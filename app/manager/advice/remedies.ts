// What mends a cause in OpenClaw: as a fix that the app can make, and as the command that a person would type.
import { sentences, text, type Text } from '../../common/text';
import { formatCommand } from '../../common/command';
import { realPath } from '../../common/read';
import { sha256 } from '../../engine/hash';
import { fileEditsOf, keyOf, valueAfter, type Edit } from '../../openclaw/config-edit';
import { writeObstacle, type WriteObstacle } from '../../openclaw/config-guards';
import type { Host } from '../../openclaw/host';
import type { Access } from '../../openclaw/plugin-access';
import type { Platform } from '../../openclaw/platform';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { openClawCommand } from '../../openclaw/restart';
import type { Fix, FixChange } from './next-step';
import { editByHand, OBSTACLES } from './config-edits';
import type { Remedy } from './wording';

// The parts of the manager's context and of a found bot that a remedy needs. Advice imports neither.
type Context = { platform: Platform };
type FoundBot = { host: Host | null; copies: unknown[] };

export interface FixWords {
  label: Text;
  effect: Text;
  caution?: Text;
}

const BACKED_UP = text(
  'The config is backed up first, and nothing else in it changes.',
  '会先备份配置，其余内容保持不变。',
);
const LOSES_COMMENTS = text(
  'OpenClaw may save its config without the comments. A copy of it is kept.',
  'OpenClaw 保存配置时可能会去掉其中的注释，但会保留一份副本。',
);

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

const ownsOpenClaw = ({ host }: FoundBot) => host !== null && host.source !== 'practice';

function obstacleTo({ host }: FoundBot, edit: Edit): WriteObstacle | undefined {
  const config = host?.config;
  if (!config) return undefined;
  return fileEditsOf(config, edit)
    .map(({ file }) => writeObstacle(host, config, file))
    .find(Boolean);
}

function setArguments({ host }: FoundBot, edit: Edit): string[] {
  const value = valueAfter(host?.config?.value, edit);
  return ['config', 'set', keyOf(edit.path), typeof value === 'string' ? value : JSON.stringify(value)];
}

/** How a person makes the edit: with OpenClaw's command where that works and loses nothing, else in an editor. */
export function howToEdit(
  context: Context,
  bot: FoundBot,
  edit: Edit,
  args = setArguments(bot, edit),
): Remedy {
  const { config, lineOfEdit } = bot.host ?? {};
  if (!config || !lineOfEdit) return commandFor(context, bot, ...args);
  const obstacle = obstacleTo(bot, edit);
  const steps = editByHand(config, edit, lineOfEdit);
  return { byHand: obstacle ? sentences(OBSTACLES[obstacle], steps) : steps };
}

/** `args` are for a command of OpenClaw's that is plainer than `config set`. */
export function configure(
  context: Context,
  bot: FoundBot,
  edit: Edit,
  words: FixWords,
  args?: string[],
): Remedy {
  const fix = fixOf({ kind: 'configure', edit }, { ...words, effect: sentences(words.effect, BACKED_UP) });
  return {
    ...howToEdit(context, bot, edit, args),
    ...(ownsOpenClaw(bot) && !obstacleTo(bot, edit) && { fix }),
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
  if (bot.host?.config?.isPlainJson === false)
    words.caution = words.caution ? sentences(words.caution, LOSES_COMMENTS) : LOSES_COMMENTS;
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
