import type { CardSettings, Text } from '../../app/manager/api';
import { SETTING_CHOICES } from '../../patches/card/contract/settings';
import { text, useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Choice } from '../ui/Choice';

type SettingKey = 'language' | 'toolDetail' | 'panel';

const LABELS: Record<SettingKey, Text> = {
  language: text('Card language', '卡片语言'),
  toolDetail: text('Show commands, paths and errors', '显示命令、路径和错误信息'),
  panel: text('Process panel', '过程记录'),
};

const VALUES: Record<CardSettings[SettingKey], { label: Text; hint?: Text }> = {
  zh: { label: text('中文', '中文') },
  en: { label: text('English', 'English') },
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
  groups: { label: text('By kind', '按类别') },
  timeline: { label: text('Timeline', '按时间') },
  off: { label: text('Off', '关闭') },
};

interface Props {
  name: SettingKey;
  draft: CardSettingsDraft;
  isCompact?: boolean;
}

export function SettingChoice({ name, draft, isCompact }: Props) {
  const t = useText();
  const options = SETTING_CHOICES[name].map((value) => {
    const { label, hint } = VALUES[value];
    return { value, label: t(label), hint: hint && t(hint) };
  });
  return (
    <Choice
      look={isCompact ? 'menu' : name === 'toolDetail' ? 'list' : 'segments'}
      label={t(LABELS[name])}
      options={options}
      value={draft.settings[name]}
      onChange={(value) => draft.change({ [name]: value })}
    />
  );
}
