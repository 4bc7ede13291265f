import { text } from '../../app/common/text';
import type { Bot, Install } from '../../app/manager/api';
import { ACTIONS } from '../advice/ActionButton';
import { nameOf } from '../labels/bot-name';
import { restartCost } from '../labels/restart-cost';
import { useText } from '../language/text';
import { runOperation } from '../state/operations';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

const title = (name: string) => text(`Restart ${name}?`, `重启“${name}”？`);

export function RestartDialog({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  return (
    <Dialog
      title={t(title(t(nameOf(bot))))}
      onSubmit={() => {
        closeDialog();
        void runOperation('restart', { id: install.id });
      }}
      actions={
        <Button look="primary" type="submit" data-autofocus>
          {t(ACTIONS.restart)}
        </Button>
      }
    >
      <p className="muted">{t(restartCost(bot))}</p>
    </Dialog>
  );
}
