import { text } from '../../app/common/text';
import type { Bot, Fix } from '../../app/manager/api';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { runOperation } from '../state/operations';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

const title = ({ label }: Fix, name: string) => text(`${label.en} for ${name}?`, `为“${name}”${label.zh}？`);

/** The focus starts on Cancel, so that pressing Enter by accident does not confirm. */
export function FixDialog({ bot, fix }: { bot: Bot; fix: Fix }) {
  const t = useText();
  return (
    <Dialog
      title={t(title(fix, t(nameOf(bot))))}
      onSubmit={() => {
        closeDialog();
        void runOperation('fix', { id: bot.id, fixId: fix.id, consent: true });
      }}
      actions={
        <Button look="primary" type="submit">
          {t(fix.label)}
        </Button>
      }
    >
      <p className="muted">{t(fix.effect)}</p>
      {fix.caution && <Notice tone="warn" title={t(fix.caution)} />}
    </Dialog>
  );
}
