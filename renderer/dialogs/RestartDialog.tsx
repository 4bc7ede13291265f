import type { Install } from '../../app/manager/api';
import { ACTIONS } from '../install/ActionButton';
import { nameOf } from '../install/name';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { restart } from '../state/operations';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

const title = (name: string) => text(`Restart ${name} now?`, `现在重启“${name}”？`);

export function RestartDialog({ install }: { install: Install }) {
  const t = useText();
  return (
    <Dialog
      title={t(title(t(nameOf(install))))}
      onSubmit={() => {
        closeDialog();
        void restart(install.id);
      }}
      actions={
        <Button look="primary" type="submit" data-autofocus>
          {t(ACTIONS.restart)}
        </Button>
      }
    >
      <p className="muted">{t(COMMON.interrupts)}</p>
    </Dialog>
  );
}
