// What each part of a diff is called, and what it does.
import { text, type Text } from '../../app/common/text';
import type { OutlinePart } from './outline';

interface PartWords {
  title: Text;
  does: Text;
}

/** By source folder, in the order shown. */
export const CARD_FOLDERS = new Map<string, PartWords>(
  Object.entries({
    'card/session': {
      title: text('Following each request', '跟进每个请求'),
      does: text(
        'Follows a message until it is answered, with its approvals, questions and clicks.',
        '从收到消息一直跟进到回复完成，并处理其间的审批、提问和按钮点击。',
      ),
    },
    'card/host': {
      title: text('Working with OpenClaw', '对接 OpenClaw'),
      does: text(
        'Hears what the bot is doing, reads the images that an answer shows, and saves the card’s own files.',
        '获知机器人正在做什么，读取回复中要显示的图片，并保存卡片自己的文件。',
      ),
    },
    'card/feishu': {
      title: text('Sending to Feishu', '发送到飞书'),
      does: text(
        'Sends and updates the card over the plugin’s own connection, and sends normal messages if that fails.',
        '通过插件原有的连接发送和更新卡片，失败时改发普通消息。',
      ),
    },
    'card/model': {
      title: text('Tracking progress', '记录进度'),
      does: text(
        'Keeps track of the answer and the tools used, and decides which details a chat may see.',
        '记录回复内容和用过的工具，并决定每个会话能看到哪些细节。',
      ),
    },
    'card/model/secrets': {
      title: text('Hiding secrets', '隐藏密钥'),
      does: text(
        'Recognises passwords and keys in what the tools do, so that the card can hide them.',
        '识别工具调用中的密码和密钥，以便在卡片上隐藏。',
      ),
    },
    'card/view': {
      title: text('Drawing the card', '绘制卡片'),
      does: text(
        'Lays out the answer, the status line and the buttons, and splits a long answer into pages.',
        '排布回复、状态行和按钮，并为长回复分页。',
      ),
    },
    'card/view/markdown': {
      title: text('Formatting answers', '整理回复格式'),
      does: text(
        'Makes tables, links and bold text show in Feishu as they were meant.',
        '让表格、链接和加粗文字在飞书中正确显示。',
      ),
    },
    'card/contract': {
      title: text('Settings and reports', '设置与报告'),
      does: text(
        'Describes the files that the card shares with this app, such as its settings and daily counts.',
        '定义卡片与本应用共用的文件，例如设置和每日用量。',
      ),
    },
    card: {
      title: text('Starting up', '启动'),
      does: text(
        'Connects the card to the plugin, which runs as before if that fails.',
        '把卡片接入插件；如果接入失败，插件照常运行。',
      ),
    },
  }),
);

/** By package name, in the order shown. */
export const LIBRARIES = new Map<string, Text>(
  Object.entries({
    'markdown-it': text(
      'Finds the tables, lists, links and code in an answer.',
      '识别回复中的表格、列表、链接和代码。',
    ),
    valibot: text(
      'Checks that settings and saved files have the expected form.',
      '检查设置和已保存文件的格式是否正确。',
    ),
    '@exodus/bytes': text(
      'Reads a settings file even if Notepad or PowerShell saved it.',
      '让记事本或 PowerShell 保存的设置文件也能被读取。',
    ),
    'uc.micro': text(
      'Lists the punctuation marks of every language, for markdown-it.',
      '列出各种语言的标点符号，供 markdown-it 使用。',
    ),
  }),
);

const OF_ANOTHER_REVISION = text('Belongs to another version of the card.', '属于卡片的另一个版本。');

export function wordsOf({ kind, name = '', added }: OutlinePart): PartWords {
  switch (kind) {
    case 'card':
      return CARD_FOLDERS.get(name) ?? { title: text(name, name), does: OF_ANOTHER_REVISION };
    case 'library':
      return { title: text(name, name), does: LIBRARIES.get(name) ?? OF_ANOTHER_REVISION };
    case 'licences':
      return {
        title: text('Licence texts', '许可证文本'),
        does: text(
          'The libraries’ terms of use, as comments that never run.',
          '各个库的使用条款，只是注释，不会运行。',
        ),
      };
    case 'plugin':
      return {
        title: text('The plugin’s own code', '插件原有的代码'),
        does:
          added > 0
            ? text('Lines of the original plugin that are put back.', '恢复插件原有的这些行。')
            : text('Lines of the plugin that are removed or rewritten.', '插件中被删除或改写的行。'),
      };
    case 'pack':
      return {
        title: text(`Patch pack “${name}”`, `补丁包“${name}”`),
        does: text(
          'Someone else’s code: this app cannot say what it does, so ask its author or read it.',
          '由他人编写，本应用无法说明它的作用，请询问作者或阅读代码。',
        ),
      };
    case 'shell-installer':
      return {
        title: text('The shell installer’s patch', '安装脚本的补丁'),
        does: text(
          'The earlier patch from install.sh, which is taken out.',
          '之前由 install.sh 安装的补丁，将被移除。',
        ),
      };
    case 'edit':
      return {
        title: text('Written after the install', '安装后写入的内容'),
        does: text(
          'These lines are not from this app, so ask whoever edited the file.',
          '这些行并非来自本应用，请询问修改文件的人。',
        ),
      };
  }
}

const GROUPS: { title: Text; kinds: OutlinePart['kind'][] }[] = [
  {
    title: text('Not part of the card', '卡片以外的代码'),
    kinds: ['pack', 'edit', 'shell-installer', 'plugin'],
  },
  { title: text('The card’s own code', '卡片自身的代码'), kinds: ['card'] },
  { title: text('Third-party libraries', '第三方库'), kinds: ['library', 'licences'] },
];

const ORDER = [...CARD_FOLDERS.keys(), ...LIBRARIES.keys()];
const rankOf = ({ name = '' }: OutlinePart) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);

export interface PartGroup {
  title: Text;
  parts: OutlinePart[];
}

export const grouped = (outline: OutlinePart[]): PartGroup[] =>
  GROUPS.map(({ title, kinds }) => ({
    title,
    parts: kinds.flatMap((kind) =>
      outline.filter((part) => part.kind === kind).sort((a, b) => rankOf(a) - rankOf(b)),
    ),
  })).filter(({ parts }) => parts.length > 0);
