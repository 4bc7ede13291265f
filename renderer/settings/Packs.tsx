import { Package } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Pack } from '../../app/manager/api';
import { ProblemNotice } from '../advice/AdviceNotice';
import { DELETE, DeletePackDialog } from '../dialogs/DeletePackDialog';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { useReply } from '../state/manager';
import { openDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const WORDS = {
  title: text('Patch packs', '补丁包'),
  purpose: text(
    'Install someone else’s patch in place of the card.',
    '安装他人编写的补丁，代替本应用的卡片。',
  ),
  optional: text('This app’s own card needs no pack.', '本应用自带的卡片不需要补丁包。'),
};

export function Packs() {
  const t = useText();
  const scan = useStore((state) => state.scan);
  const read = useReply('packs', {}, scan);
  const [toDelete, setToDelete] = useState<Pack>();
  // A deletion replies with the packs that are left. They stand until the next reading.
  const [deletion, setDeletion] = useState<{ replaces: typeof read; left: Pack[] }>();
  const packs = deletion && deletion.replaces === read ? deletion.left : read?.ok ? read.value : [];
  return (
    <>
      <Section title={t(WORDS.title)}>
        <Row title={t(WORDS.purpose)} detail={t(WORDS.optional)}>
          <Button onClick={() => openDialog({ type: 'import-pack' })}>{t(COMMON.importPack)}</Button>
        </Row>
        {packs.map((pack) => (
          <Row
            key={pack.id}
            icon={<Package aria-hidden />}
            title={pack.name}
            detail={`${pack.versions.join(', ')} · ${pack.origin}`}
          >
            <Button aria-label={`${t(DELETE)}: ${pack.name}`} onClick={() => setToDelete(pack)}>
              {t(DELETE)}
            </Button>
          </Row>
        ))}
      </Section>
      {read?.ok === false && <ProblemNotice problem={read.problem} />}
      {toDelete && (
        <DeletePackDialog
          pack={toDelete}
          onDeleted={(left) => setDeletion({ replaces: read, left })}
          onClose={() => setToDelete(undefined)}
        />
      )}
    </>
  );
}
