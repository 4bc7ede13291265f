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
  mistake: text('Check the budget.', '请先改正预算。'),
  saved: text('Saved.', '已保存。'),
};

export function SaveBar({ draft, install }: { draft: CardSettingsDraft; install: Install | undefined }) {
  const t = useText();
  const { changes, mistake, isJustSaved } = draft;
  const isChanged = Object.keys(changes).length > 0;
  const unsaved = install?.situation.action === 'install' ? WORDS.byInstall : WORDS.unsaved;
  const remarks = mistake ? [WORDS.mistake] : isChanged ? [unsaved] : isJustSaved ? [WORDS.saved] : [];
  const offersUpdate = install?.status === 'outdated' && !mistake && (isChanged || isJustSaved);
  if (offersUpdate) remarks.push(WORDS.outdated);
  return (
    <div className="row">
      <Button disabled={!draft.canSave} onClick={() => void draft.save()}>
        {t(WORDS.save)}
      </Button>
      {offersUpdate && <ActionButton action="update" install={install} />}
      <span className="muted small" role="status">
        {t(sentences(...remarks))}
      </span>
    </div>
  );
}
