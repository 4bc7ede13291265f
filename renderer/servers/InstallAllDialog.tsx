import { Eye, ListChecks, RotateCw } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import { restartCost } from '../labels/restart-cost';
import { Facts } from '../ui/Facts';
import { useText } from '../language/text';
import { canRestart, runOperation } from '../state/operations';
import { closeDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { bulkTargetsOf } from './bulk-targets';
import { BulkInstallList } from './BulkInstallList';
import { SERVER_WORDS } from './words';

const WORDS = {
  title: (count: number) => text(`Install on ${count} bots?`, `安装到 ${count} 个机器人？`),
  sequential: text(
    'One bot at a time, each backed up first. If the card breaks a bot, the rest are left as they are.',
    '逐个安装，每个都会先备份。如果卡片导致某个机器人出错，其余的就不再安装。',
  ),
  visible: text(
    'Everyone in a chat will see which tools a bot uses, as far as the settings in that bot’s preview allow.',
    '会话中的所有人都将看到机器人使用了哪些工具，详细程度取决于各自预览中的卡片设置。',
  ),
};

export function InstallAllDialog() {
  const t = useText();
  // The user agrees to these bots as they were when the dialog opened.
  const [targets] = useState(() => bulkTargetsOf(useStore.getState()));
  const installs = targets.map(({ install }) => install);
  const costs = new Set(
    targets.filter(({ install }) => canRestart(install)).map(({ bot }) => restartCost(bot)),
  );

  function start() {
    closeDialog();
    void runOperation('startBulkInstall', { installs: targets.map(({ request }) => request) });
  }

  return (
    <Dialog
      title={t(WORDS.title(targets.length))}
      onSubmit={start}
      actions={
        <Button look="primary" type="submit" data-autofocus>
          {t(SERVER_WORDS.installOnAll)}
        </Button>
      }
    >
      <Facts
        facts={[
          { icon: ListChecks, words: WORDS.sequential },
          ...[...costs].map((words) => ({ icon: RotateCw, words })),
          installs.some(({ firstInstall }) => firstInstall) && { icon: Eye, words: WORDS.visible },
        ]}
      />
      <BulkInstallList bots={targets.map(({ bot }) => bot)} />
    </Dialog>
  );
}
