import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Problem } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { rescan } from '../state/scan';
import { closeDialog, showMessage, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Dialog } from '../ui/Dialog';

const WORDS = {
  title: (name: string) => text(`Forget ${name}?`, `移除服务器 ${name}？`),
  body: text(
    'It leaves the list, and this computer forgets its key and its password.',
    '它将从列表中消失，本机也会删除它的密钥指纹和密码。',
  ),
  onServer: text('On the server', '服务器上的内容'),
  leave: text('Leave it as it is', '保持原样'),
  leaveHint: text('Its bots keep the card.', '机器人会继续使用卡片。'),
  erase: text('Remove all that this app put there', '删除本应用添加的全部内容'),
  eraseHint: text(
    'Its bots are rolled back. Then backups, card settings and this app’s own files are deleted.',
    '先回滚它的机器人，再删除备份、卡片设置和本应用自己的文件。',
  ),
  offline: text(
    'It is not connected, so it stays as it is, and its bots keep the card. To roll them back, add it again later.',
    '它当前未连接，因此服务器上的内容保持原样，机器人会继续使用卡片。如需回滚，可以以后重新添加它。',
  ),
  forget: text('Forget', '移除'),
  working: text('Removing…', '正在移除…'),
  done: (name: string) => text(`${name} is forgotten.`, `已移除服务器 ${name}。`),
};

export function ForgetServerDialog({ machineId }: { machineId: string }) {
  const t = useText();
  const [name] = useState(
    () => useStore.getState().scan?.machines?.find(({ id }) => id === machineId)?.name ?? '',
  );
  const isOnline = useStore(
    ({ scan }) => scan?.machines?.find(({ id }) => id === machineId)?.state === 'online',
  );
  const [wantsErase, setErase] = useState(false);
  const erase = wantsErase && isOnline;
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isBusy, setBusy] = useState(false);

  async function forget() {
    setBusy(true);
    const reply = await bridge.call('forgetServer', { machineId, erase });
    await rescan([]);
    setBusy(false);
    if (!reply.ok) return setProblem(reply.problem);
    closeDialog();
    showMessage(WORDS.done(name));
  }

  return (
    <Dialog
      title={t(WORDS.title(name))}
      isBusy={isBusy}
      actions={
        <Button look="danger" disabled={isBusy} onClick={() => void forget()}>
          {t(isBusy ? WORDS.working : WORDS.forget)}
        </Button>
      }
    >
      <p>{t(WORDS.body)}</p>
      {isOnline || (isBusy && wantsErase) ? (
        <Choice
          look="list"
          label={t(WORDS.onServer)}
          value={wantsErase}
          onChange={setErase}
          options={[
            { value: false, label: t(WORDS.leave), hint: t(WORDS.leaveHint) },
            { value: true, label: t(WORDS.erase), hint: t(WORDS.eraseHint) },
          ]}
        />
      ) : (
        <p>{t(WORDS.offline)}</p>
      )}
      <DialogProblem problem={problem} />
    </Dialog>
  );
}
