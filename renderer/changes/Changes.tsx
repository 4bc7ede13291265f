import { Download } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Install } from '../../app/manager/api';
import { AdviceNotice } from '../advice/AdviceNotice';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge, useReply } from '../state/manager';
import { chosenPatch } from '../state/operations';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { PatchChoice } from './PatchChoice';
import { Review } from './Review';
import type { Subject } from './summary';

const SAVE = text('Save as .patch', '另存为 .patch');

function download(diff: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([diff], { type: 'text/x-diff' }));
  link.download = 'feishu-card.patch';
  link.click();
  URL.revokeObjectURL(link.href);
}

function subjectOf({ status, situation }: Install): Subject {
  if (status === 'patched') return 'installed';
  return situation.findings.some(({ code }) => code === 'edited-patch') ? 'edit' : 'planned';
}

function DiffPreview({ install, subject }: { install: Install; subject: Subject }) {
  const t = useText();
  const patchId = useStore((state) => chosenPatch(state, install));
  const request = { id: install.id, ...(subject === 'planned' ? { patchId } : { installed: true }) };
  const reply = useReply('preview', request, `${install.sha256} ${install.support}`);
  if (!reply) return <p className="muted">{t(COMMON.loading)}</p>;
  if (!reply.ok) return <AdviceNotice tone="neutral" advice={reply.problem} install={install} />;

  const { heading, diff, before, after } = reply.value;
  const save = () => (bridge.desktop ? void bridge.desktop.savePatch(request) : download(heading + diff));
  return (
    <Review
      key={before + after}
      preview={reply.value}
      subject={subject}
      file={install.bundle.split(/[/\\]/).at(-1) ?? ''}
      save={
        <Button icon={Download} onClick={save}>
          {t(SAVE)}
        </Button>
      }
    />
  );
}

export function Changes({ install }: { install: Install }) {
  const subject = subjectOf(install);
  return (
    <>
      <PatchChoice install={install} />
      {/* Keyed, so that one subject's diff is never shown under another's words. */}
      <DiffPreview key={subject} install={install} subject={subject} />
    </>
  );
}
