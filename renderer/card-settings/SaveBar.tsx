import { useState } from 'react';
import { sentences, text } from '../../app/common/text';
import type { Install } from '../../app/manager/api';
import { ActionButton } from '../advice/ActionButton';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Button } from '../ui/Button';

const WORDS = {
  save: text('Save to this bot', '保存到此机器人'),
  unsaved: text('Not saved yet.', '尚未保存。'),
  byInstall: text('Install saves it too.', '安装时也会保存。'),
  outdated: text(
    'This card is outdated, and may ignore it until you update.',
    '此卡片不是最新版本，更新前该设置可能不生效。',
  ),
  saved: text('Saved.', '已保存。'),
};

export function SaveBar({ draft, install }: { draft: CardSettingsDraft; install: Install | undefined }) {
  const t = useText();
  const [hasSaved, setSaved] = useState(false);
  const isChanged = Object.keys(draft.changes).length > 0;
  const unsaved = install?.situation.action === 'install' ? WORDS.byInstall : WORDS.unsaved;
  const remarks = isChanged ? [unsaved] : hasSaved ? [WORDS.saved] : [];
  const offersUpdate = install?.status === 'outdated' && (isChanged || hasSaved);
  if (offersUpdate) remarks.push(WORDS.outdated);
  return (
    <div className="row">
      <Button disabled={!isChanged} onClick={() => void draft.save().then(setSaved)}>
        {t(WORDS.save)}
      </Button>
      {offersUpdate && <ActionButton action="update" install={install} />}
      <span className="muted small" role="status">
        {t(sentences(...remarks))}
      </span>
    </div>
  );
}
