import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Install } from '../../app/manager/api';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Button } from '../ui/Button';

const WORDS = {
  save: text('Save to this bot', '保存到此机器人'),
  unsaved: text('Not saved yet.', '尚未保存。'),
  byInstall: text('Install saves it too.', '安装时也会保存。'),
  saved: text('Saved.', '已保存。'),
};

export function Save({ draft, install }: { draft: CardSettingsDraft; install: Install | undefined }) {
  const t = useText();
  const [hasSaved, setSaved] = useState(false);
  const isChanged = Object.keys(draft.changes).length > 0;
  const unsaved = install?.situation.action === 'install' ? WORDS.byInstall : WORDS.unsaved;
  return (
    <div className="row">
      <Button disabled={!isChanged} onClick={() => void draft.save().then(setSaved)}>
        {t(WORDS.save)}
      </Button>
      <span className="muted small" role="status">
        {isChanged ? t(unsaved) : hasSaved && t(WORDS.saved)}
      </span>
    </div>
  );
}
