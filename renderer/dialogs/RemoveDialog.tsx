import { useState } from 'react';
import type { Install, Problem } from '../../app/manager/api';
import { nameOf } from '../install/name';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { remove } from '../state/remove';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { DialogProblem } from './DialogProblem';

const WORDS = {
  allTitle: text('Remove everything?', '全部移除？'),
  allBody: text(
    'Every bot is rolled back. Then the backups, card settings, activity, imported packs and this app’s settings are deleted.',
    '所有机器人都会回滚，随后删除备份、卡片设置、操作记录、已导入的补丁包和本应用的设置。',
  ),
  oneTitle: (name: string) => text(`Remove from ${name}?`, `从“${name}”移除？`),
  oneBody: text(
    'The plugin is rolled back. Then its backups, card settings and activity are deleted.',
    '插件会先回滚，随后删除它的备份、卡片设置和操作记录。',
  ),
  kept: text(
    'OpenClaw and its own settings stay as they are. This cannot be undone.',
    'OpenClaw 及其自身的设置不受影响。此操作无法撤销。',
  ),
  remove: text('Remove', '移除'),
};

/** With no install, it removes everything. */
export function RemoveDialog({ install }: { install?: Install }) {
  const t = useText();
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function confirm() {
    setBusy(true);
    const failure = await remove(install?.id);
    setBusy(false);
    setProblem(failure);
    if (!failure) closeDialog();
  }

  return (
    <Dialog
      title={t(install ? WORDS.oneTitle(t(nameOf(install))) : WORDS.allTitle)}
      actions={
        <Button look="danger" disabled={isBusy} onClick={() => void confirm()}>
          {t(install ? WORDS.remove : COMMON.removeEverything)}
        </Button>
      }
    >
      <p>{t(install ? WORDS.oneBody : WORDS.allBody)}</p>
      <p className="muted">{t(WORDS.kept)}</p>
      <DialogProblem problem={problem} />
    </Dialog>
  );
}
