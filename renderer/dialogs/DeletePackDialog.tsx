import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Install, Pack, Problem } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { rescan } from '../state/scan';
import { showMessage, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

export const DELETE = text('Delete', '删除');

const WORDS = {
  title: (name: string) => text(`Delete the pack “${name}”?`, `删除补丁包“${name}”？`),
  body: text(
    'Its patch can no longer be installed, unless you import the pack again. The zip or folder that it came from is not touched.',
    '删除后将无法再安装它的补丁，除非重新导入。原来的 zip 文件或文件夹不受影响。',
  ),
  deleted: (name: string) => text(`Deleted ${name}.`, `已删除 ${name}。`),
  unused: text('No bot on this computer uses it.', '本机没有机器人在使用它。'),
  inUse: (names: string[]) =>
    text(`Its patch is installed on ${names.join(', ')}.`, `它的补丁正安装在：${names.join('、')}。`),
  rollBackFirst: text(
    'Roll back there first. Then the pack can be deleted.',
    '请先回滚，之后才能删除此补丁包。',
  ),
  awaited: (names: string[]) =>
    text(
      `An update removed its patch from ${names.join(', ')}.`,
      `更新移除了它的补丁：${names.join('、')}。`,
    ),
  notPutBack: text('Without the pack, that patch cannot be put back.', '删除补丁包后，将无法装回该补丁。'),
};

interface Props {
  pack: Pack;
  onDeleted: (left: Pack[]) => void;
  onClose: () => void;
}

export function DeletePackDialog({ pack, onDeleted, onClose }: Props) {
  const t = useText();
  const scan = useStore((state) => state.scan);
  const [problem, setProblem] = useState<Problem>();
  const [isBusy, setBusy] = useState(false);
  const botsWhere = (holds: (install: Install) => boolean) =>
    (scan?.bots ?? [])
      .filter(({ machineId }) => !machineId)
      .filter(({ id }) =>
        scan?.installs.some((copy) => copy.botId === id && copy.active !== false && holds(copy)),
      )
      .map((bot) => t(nameOf(bot)));
  const using = botsWhere(({ patch }) => patch?.by === 'pack' && patch.packId === pack.id);
  const awaiting = botsWhere(
    ({ situation, defaultPatch }) => situation.kind === 'lost' && defaultPatch === pack.id,
  );

  async function confirm() {
    setBusy(true);
    const reply = await bridge.call('deletePack', { packId: pack.id });
    setBusy(false);
    if (!reply.ok) return setProblem(reply.problem);
    onDeleted(reply.value);
    onClose();
    showMessage(WORDS.deleted(pack.name));
    await rescan();
  }

  return (
    <Dialog
      title={t(WORDS.title(pack.name))}
      onCancel={onClose}
      isBusy={isBusy}
      actions={
        <Button look="danger" disabled={isBusy || using.length > 0} onClick={() => void confirm()}>
          {t(DELETE)}
        </Button>
      }
    >
      <p>{t(WORDS.body)}</p>
      {using.length > 0 && (
        <Notice tone="warn" role="alert" title={t(WORDS.inUse(using))}>
          {t(WORDS.rollBackFirst)}
        </Notice>
      )}
      {awaiting.length > 0 && (
        <Notice tone="warn" role="alert" title={t(WORDS.awaited(awaiting))}>
          {t(WORDS.notPutBack)}
        </Notice>
      )}
      {using.length + awaiting.length === 0 && !problem && <p className="muted">{t(WORDS.unused)}</p>}
      {using.length === 0 && <DialogProblem problem={problem} />}
    </Dialog>
  );
}
