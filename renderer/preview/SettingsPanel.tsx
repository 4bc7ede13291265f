import { useState } from 'react';
import { text, useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Button } from '../ui/Button';
import { SettingChoice } from './SettingChoice';

const WORDS = {
  title: text('Card settings', '卡片设置'),
  save: text('Save to this bot', '保存到此机器人'),
  unsaved: text('Not saved yet.', '尚未保存。'),
  saved: text('Saved. No restart needed.', '已保存，无需重启。'),
};

interface Props {
  draft: CardSettingsDraft;
  canSave: boolean;
  isCompact: boolean;
}

export function SettingsPanel({ draft, canSave, isCompact }: Props) {
  const t = useText();
  const [hasSaved, setSaved] = useState(false);
  const isChanged = Object.keys(draft.changes).length > 0;
  return (
    <section className="preview-settings" aria-label={t(WORDS.title)}>
      {(['language', 'panel', 'toolDetail'] as const).map((name) => (
        <SettingChoice key={name} name={name} draft={draft} isCompact={isCompact} />
      ))}
      {canSave && (
        <div className="preview-save">
          <Button disabled={!isChanged} onClick={() => void draft.save().then(setSaved)}>
            {t(WORDS.save)}
          </Button>
          <span className="muted small" role="status">
            {isChanged ? t(WORDS.unsaved) : hasSaved && t(WORDS.saved)}
          </span>
        </div>
      )}
    </section>
  );
}
