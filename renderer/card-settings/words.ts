// Each card setting and its choices, in words.
import { text } from '../../app/common/text';
import type { CardSettings, Text } from '../../app/manager/api';
import type { ChoiceKey, SettingKey } from '../../patches/card/contract/settings';

export const LABELS: Record<SettingKey, Text> = {
  language: text('Card language', '卡片语言'),
  toolDetail: text('Show commands, paths and errors', '显示命令、路径和错误信息'),
  panel: text('Process panel', '过程记录'),
  footer: text('Footer', '页脚'),
  notifyAfter: text('Notify when done', '完成时提醒'),
  stopButton: text('Stop button', '停止按钮'),
  pace: text('Pace', '更新节奏'),
  monthlyBudget: text('Monthly budget of calls', '每月调用预算'),
};

export interface ChoiceWords {
  label: Text;
  hint?: Text;
}

const OFF = { label: text('Off', '关闭') };

export const CHOICES: { [Key in ChoiceKey]: Record<CardSettings[Key], ChoiceWords> } = {
  language: { zh: { label: text('中文', '中文') }, en: { label: text('English', 'English') } },
  toolDetail: {
    'direct-only': {
      label: text('In direct chats only', '仅在单聊中'),
      hint: text('Groups see only the tools’ names.', '群聊中只显示工具名称。'),
    },
    always: {
      label: text('Everywhere', '在所有会话中'),
      hint: text('Every member of a group sees them.', '群里的每个人都能看到。'),
    },
    never: {
      label: text('Nowhere', '不显示'),
      hint: text('All chats see only the tools’ names.', '所有会话都只显示工具名称。'),
    },
  },
  panel: {
    groups: { label: text('By kind', '按类别') },
    timeline: { label: text('Timeline', '按时间') },
    off: OFF,
  },
  footer: {
    plugin: { label: text('As before', '保持原样') },
    usage: { label: text('Model use', '模型用量') },
    off: OFF,
  },
  stopButton: { off: OFF, on: { label: text('On', '开启') } },
  pace: {
    live: {
      label: text('Live', '实时'),
      hint: text('The answer types out as it is written.', '回复边生成边显示。'),
    },
    economy: {
      label: text('Economy', '省额度'),
      hint: text('The answer comes whole, for far fewer Feishu calls.', '回复一次显示，飞书调用次数少得多。'),
    },
  },
};

export function delayLabel(seconds: number): Text {
  if (seconds === 0) return text('Never', '不提醒');
  const minutes = seconds / 60;
  return Number.isInteger(minutes)
    ? text(`If it took over ${minutes} min`, `用时超过 ${minutes} 分钟时`)
    : text(`If it took over ${seconds} s`, `用时超过 ${seconds} 秒时`);
}
