import { useId, useState } from 'react';
import { text } from '../../app/common/text';
import type { Problem } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { addFolder } from '../state/sources';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { DialogProblem } from '../advice/DialogProblem';

const WORDS = {
  body: text(
    'Where does OpenClaw keep its files? The folder is usually called .openclaw. One above or inside it works too.',
    'OpenClaw 的文件放在哪里？这个文件夹通常叫 .openclaw，选择它的上级或下级文件夹也可以。',
  ),
  path: text('Folder path', '文件夹路径'),
  browse: text('Browse…', '浏览…'),
  add: text('Add', '添加'),
  looking: text('Looking…', '正在查找…'),
};

export function AddFolderDialog({ suggested = '' }: { suggested?: string }) {
  const t = useText();
  const fieldId = useId();
  const [path, setPath] = useState(suggested);
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function add(chosen: string | null | undefined) {
    if (!chosen) return;
    setPath(chosen);
    setBusy(true);
    const failure = await addFolder(chosen);
    setBusy(false);
    setProblem(failure);
    if (!failure) closeDialog();
  }

  return (
    <Dialog
      title={t(COMMON.addFolder)}
      onSubmit={() => void add(path)}
      isBusy={isBusy}
      actions={
        <Button look="primary" type="submit" disabled={isBusy || path.trim() === ''}>
          {t(isBusy ? WORDS.looking : WORDS.add)}
        </Button>
      }
    >
      <p className="muted">{t(WORDS.body)}</p>
      <div className="row">
        <label htmlFor={fieldId}>{t(WORDS.path)}</label>
        <input
          id={fieldId}
          type="text"
          className="grow"
          value={path}
          placeholder="~/.openclaw"
          spellCheck={false}
          autoComplete="off"
          data-autofocus
          onChange={(event) => {
            setPath(event.target.value);
            setProblem(null);
          }}
        />
        {bridge.desktop && (
          <Button onClick={() => void bridge.desktop?.pickFolder().then(add)}>{t(WORDS.browse)}</Button>
        )}
      </div>
      <DialogProblem problem={problem} />
    </Dialog>
  );
}
