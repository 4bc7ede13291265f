// Messages about where installs are, and about the files that we keep.
import { text, type Text } from '../../common/text';
import { MIB } from '../../common/limits';
import { CONFIG_LIMITS, type ConfigError } from '../../openclaw/config';
import { MAX_SEARCH_DEPTH } from '../../openclaw/locate';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { besideDetail, words, type Remedy } from './wording';

type AtPath = { path: string };

const { bytes, files, includeDepth, nesting } = CONFIG_LIMITS;
const CONFIG_FAULTS: Record<ConfigError['fault'], Text> = {
  syntax: text('has a syntax error', '有语法错误'),
  missing: text('is missing', '不存在'),
  unreadable: text('cannot be read', '无法读取'),
  'too-large': text(`is larger than ${bytes / MIB} MiB`, `超过 ${bytes / MIB} MiB`),
  'too-deep': text(
    `goes deeper than ${includeDepth} includes or ${nesting} levels`,
    `超过了 ${includeDepth} 层引用或 ${nesting} 层嵌套`,
  ),
  'too-many': text(`is past the limit of ${files} included files`, `超过了 ${files} 个引用文件的上限`),
  circular: text('includes itself', '循环引用了自身'),
  outside: text('is included from outside the config’s folder', '位于配置文件夹之外'),
};

export const WHY_NOT_OTHER_PLUGIN = text(
  `It is another maker’s plugin with its own code. The card fits only ${PLUGIN_PACKAGE}.`,
  `这是其他作者的插件，代码并不相同。卡片只适用于 ${PLUGIN_PACKAGE}。`,
);

export const FOLDERS = {
  'other-plugin': ({ name, path }: { name: string } & AtPath) =>
    words(
      'none',
      text(
        `The Feishu plugin in ${path} is ${name}. ${WHY_NOT_OTHER_PLUGIN.en}`,
        `${path} 中的飞书插件是 ${name}。${WHY_NOT_OTHER_PLUGIN.zh}`,
      ),
      text(
        `You can keep it, with the cards that it makes itself; this app then does nothing for this bot. Or have whoever set OpenClaw up switch it off and install ${PLUGIN_PACKAGE}: the same Feishu app works with that, but that plugin’s own tools go with it.`,
        `你可以继续使用它和它自带的卡片，本应用不会对此机器人做任何事。也可以请部署 OpenClaw 的人停用它并安装 ${PLUGIN_PACKAGE}：原来的飞书应用可以沿用，但该插件自带的工具将不再可用。`,
      ),
    ),
  'no-plugin': ({ path, ...remedy }: AtPath & Remedy) =>
    words(
      'copy-command',
      text(`The OpenClaw in ${path} has no Feishu plugin.`, `${path} 中的 OpenClaw 没有安装飞书插件。`),
      text('Install the plugin first.', '请先安装插件。'),
      remedy,
    ),
  'folder-gone': ({ path }: AtPath) =>
    words(
      'forget-folder',
      text(`The folder that you added, ${path}, is no longer there.`, `你添加的文件夹 ${path} 已不存在。`),
      text(
        'If it has moved, add it from its new place, and forget this one.',
        '如果它已被移走，请添加新的位置，并忽略此文件夹。',
      ),
    ),
  'search-is-fixed': ({ path }: AtPath) =>
    words(
      'none',
      text(
        `This window was opened for ${path} alone, so it cannot show another folder.`,
        `此窗口只针对 ${path} 打开，无法显示其他文件夹。`,
      ),
      text('Open it again without --state-dir.', '请去掉 --state-dir 后重新打开。'),
    ),
  'not-a-file': ({ path }: AtPath) =>
    words(
      'show-folder',
      text(
        `${path} should be a file, and is a folder or a pipe.`,
        `${path} 本应是文件，现在却是文件夹或管道。`,
      ),
      text('Move it out of the way, then try again.', '请把它移走后重试。'),
    ),
  'pack-in-use': ({ name }: { name: string }) =>
    words(
      'none',
      text(`The bot “${name}” carries this pack’s patch.`, `机器人“${name}”正在使用此补丁包。`),
      text('Roll that bot back first.', '请先回滚该机器人。'),
    ),
  'not-found': ({ path }: AtPath) =>
    words(
      'add-folder',
      text(`There is nothing at ${path}.`, `${path} 不存在。`),
      text(
        'Check the path. OpenClaw’s folder is usually .openclaw in the home folder.',
        '请检查路径。OpenClaw 的文件夹通常是主目录下的 .openclaw。',
      ),
    ),
  'nothing-there': ({ path }: AtPath) =>
    words(
      'add-folder',
      text(
        `No OpenClaw is in ${path}, above it, or within ${MAX_SEARCH_DEPTH} levels below it.`,
        `在 ${path}、其上级以及其下 ${MAX_SEARCH_DEPTH} 层内都没有找到 OpenClaw。`,
      ),
      text('Choose the folder that holds openclaw.json.', '请选择包含 openclaw.json 的文件夹。'),
    ),
  gone: () =>
    words(
      'rescan',
      text('This copy of the plugin is no longer there.', '这份插件已不存在。'),
      text('Look for installs again.', '请重新查找安装。'),
    ),
  'no-bundle': ({ path, ...remedy }: AtPath & Remedy) =>
    words(
      'copy-command',
      text(
        `The plugin in ${path} lacks the file that the card goes into. It is very old, incomplete, or not built.`,
        `${path} 中的插件缺少卡片所需的文件：它太旧、不完整，或尚未构建。`,
      ),
      text('Reinstall the plugin.', '请重新安装插件。'),
      remedy,
    ),
  'broken-config': ({ file, fault, line }: ConfigError) =>
    words(
      'show-folder',
      text(
        `OpenClaw’s config file ${file} ${CONFIG_FAULTS[fault].en}${line ? ` on line ${line}` : ''}.`,
        `OpenClaw 配置文件 ${file}${line ? ` 第 ${line} 行` : ' '}${CONFIG_FAULTS[fault].zh}。`,
      ),
      text(
        'That file has to be mended: the bot may not start with it.',
        '需要修复该文件，否则机器人可能无法启动。',
      ),
    ),
  'not-in-use': ({ path }: AtPath) =>
    words(
      'rescan',
      text(
        `OpenClaw does not load the copy of the plugin in ${path}.`,
        `OpenClaw 并未加载 ${path} 中的这份插件。`,
      ),
      text('Install the card on the copy that is in use.', '请为正在使用的那一份安装卡片。'),
    ),
  'wrong-copy': ({ path }: AtPath) =>
    words(
      'install',
      text(
        `The card is on a copy that OpenClaw does not load, in ${path}.`,
        `卡片装在了 OpenClaw 并未加载的一份插件上：${path}。`,
      ),
      text('Install it on the copy that is in use.', '请为正在使用的那一份安装卡片。'),
    ),
  'which-copy': (remedy: Remedy) =>
    words(
      'copy-command',
      text(
        'There are several copies of the plugin, and we cannot tell which one OpenClaw loads.',
        '存在多份插件，无法确定 OpenClaw 加载的是哪一份。',
      ),
      text(
        'OpenClaw has to be asked, on the bot’s computer. Install the card on the copy that it names.',
        '需要在机器人所在的电脑上向 OpenClaw 查询，再为它指出的那一份安装卡片。',
      ),
      remedy,
    ),
  'two-plugins': ({ name, path, ...remedy }: { name: string } & AtPath & Remedy) =>
    words(
      remedy.command ? 'copy-command' : 'none',
      text(
        `Another Feishu plugin, ${name} in ${path}, is switched on too, and may answer in place of the one with the card.`,
        `另一个飞书插件 ${name}（${path}）也已启用，它可能会代替装有卡片的插件回复消息。`,
      ),
      remedy.command || remedy.byHand
        ? text('If you do not need it, switch it off.', '如果不需要它，请将其停用。')
        : text('If you do not need it, move its folder elsewhere.', '如果不需要它，请把它的文件夹移走。'),
      remedy,
    ),
  'no-state-dir': () =>
    words(
      'add-folder',
      text(
        'This copy of the plugin belongs to no OpenClaw that we know.',
        '这份插件不属于任何已知的 OpenClaw。',
      ),
      text('Name the folder that holds its openclaw.json.', '请指定包含其 openclaw.json 的文件夹。'),
    ),
  'broken-settings': ({ path, key }: { path: string; key?: string }) =>
    words(
      'settings',
      key
        ? text(
            `The card does not know the value of “${key}” in ${path}, so it ${key === 'toolDetail' ? 'hides all commands and paths' : 'uses the default'}.`,
            `卡片无法识别 ${path} 中“${key}”的值，因此${key === 'toolDetail' ? '隐藏所有命令和路径' : '使用默认值'}。`,
          )
        : text(
            `${path} is not valid JSON, so the card hides all commands and paths, and takes the defaults for the rest.`,
            `${path} 不是有效的 JSON，因此卡片隐藏所有命令和路径，其余设置取默认值。`,
          ),
      text('Save the card’s settings again.', '请重新保存卡片设置。'),
    ),
  'newer-format': ({ path }: AtPath) =>
    words(
      'none',
      text(`${path} was written by a newer version of this app.`, `${path} 由本应用的更新版本写入。`),
      text('Use that version, or a later one.', '请使用该版本或更新的版本。'),
    ),
  'skill-in-the-way': ({ path }: AtPath) =>
    words(
      'none',
      text(`${path} holds a skill that we did not add.`, `${path} 中已有一个并非由本应用添加的技能。`),
      text('Rename or remove that folder, then try again.', '请重命名或删除该文件夹后重试。'),
    ),
  'bad-request': besideDetail(
    words(
      'rescan',
      text('The request was not understood.', '无法理解该请求。'),
      text('Check what was entered, and try again.', '请检查输入后重试。'),
    ),
  ),
  unexpected: besideDetail(
    words(
      'copy-report',
      text('Something unforeseen went wrong.', '发生了意外错误。'),
      text(
        'Look at the status again, and send the report to the maintainers.',
        '请重新查看状态，并把报告发给维护者。',
      ),
    ),
  ),
};
