// Messages about an OpenClaw that has changed under the running card. Only a newer card fixes these.
import { text, type Text } from '../../common/text';
import type { Signal } from '../../../patches/card/contract/host-calls';
import { words } from './wording';

const SIGNAL_NAMES: Record<Signal, Text> = {
  onAgentRunStart: text('the notice that a reply has begun', '回复开始的通知'),
  onModelSelected: text('the model’s name', '模型名称'),
  onAssistantMessageStart: text('the break between two messages', '消息之间的分界'),
  onPartialReply: text('the answer as it is being written', '正在生成的回复文字'),
  onToolStart: text('the notice that a tool has started', '工具开始运行的通知'),
  onItemEvent: text('the news of each step', '每个步骤的进展'),
  onCommandOutput: text('the result of a command', '命令的运行结果'),
  onPlanUpdate: text('the notice of a new plan', '计划更新的通知'),
  lifecycle: text('the news of when a task starts and ends', '任务开始和结束的消息'),
  tool: text('the news of tools and background tasks', '工具和后台任务的消息'),
  deliver: text('the finished answer', '最终回复'),
};

/** A later revision of the card may watch for more than this release can name. */
function signalName(signal: string): Text {
  if (!Object.hasOwn(SIGNAL_NAMES, signal)) return text(signal, signal);
  const { en, zh } = SIGNAL_NAMES[signal as Signal];
  return text(`${en} (${signal})`, `${zh}（${signal}）`);
}

const UPDATE: Text = text(
  'Look for a newer version of this app, or send the report to its maintainers.',
  '请检查本应用是否有新版本，或把报告发给维护者。',
);
const CARD_DISABLED: Text = text(`The bot answers as before. ${UPDATE.en}`, `机器人照常回复。${UPDATE.zh}`);

export const HOST_CHANGES = {
  'signals-missing': ({ signals }: { signals: string[] }) => {
    const names = signals.map(signalName);
    const inEnglish = new Intl.ListFormat('en').format(names.map(({ en }) => en));
    return words(
      'copy-report',
      text(
        `The card works, but ${inEnglish} ${names.length > 1 ? 'are' : 'is'} missing on this OpenClaw.`,
        `卡片可以使用，但此版本的 OpenClaw 缺少${names.map(({ zh }) => zh).join('、')}。`,
      ),
      UPDATE,
    );
  },
  'cannot-check': () =>
    words(
      'copy-report',
      text(
        'With this OpenClaw, the card cannot tell whether a chat is muted, so it stays away.',
        '在此版本的 OpenClaw 上，卡片无法判断会话是否已静音，因此不显示。',
      ),
      CARD_DISABLED,
    ),
  'unknown-delivery': () =>
    words(
      'copy-report',
      text(
        'This plugin sends replies in a way that the card does not know, so the card stays away.',
        '此插件发送回复的方式卡片无法识别，因此卡片不显示。',
      ),
      CARD_DISABLED,
    ),
};
