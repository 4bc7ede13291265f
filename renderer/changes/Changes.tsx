import { Download } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Install, Preview } from '../../app/manager/api';
import { AdviceNotice } from '../advice/AdviceNotice';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge, useReply } from '../state/manager';
import { chosenPatch } from '../state/operations';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { DiffView } from './DiffView';
import { PatchChoice } from './PatchChoice';

const lines = (count: number) => `${count.toLocaleString('en')} ${count === 1 ? 'line' : 'lines'}`;

const WORDS = {
  summary: ({ added, removed }: Preview) =>
    removed === 0
      ? text(
          `Installing adds ${lines(added)} to one file, and changes none that are there.`,
          `安装会在一个文件中添加 ${added} 行，不改动其中任何现有内容。`,
        )
      : text(
          `Installing adds ${lines(added)} to one file, and removes ${lines(removed)}.`,
          `安装会在一个文件中添加 ${added} 行，删除 ${removed} 行。`,
        ),
  rest: text(
    'The file is backed up first. OpenClaw’s settings, your chats and your keys are not touched.',
    '该文件会先备份。OpenClaw 的设置、聊天记录和密钥都不会被改动。',
  ),
  installed: ({ added, removed }: Preview) =>
    removed === 0
      ? text(
          `Installing added ${lines(added)} to one file, and changed none that were there.`,
          `安装时在一个文件中添加了 ${added} 行，未改动其中任何原有内容。`,
        )
      : text(
          `Installing added ${lines(added)} to one file, and removed ${lines(removed)}.`,
          `安装时在一个文件中添加了 ${added} 行，删除了 ${removed} 行。`,
        ),
  undone: text('Roll back undoes exactly this.', '回滚会原样撤销这些改动。'),
  save: text('Save as .patch', '另存为 .patch'),
};

function download(diff: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([diff], { type: 'text/x-diff' }));
  link.download = 'feishu-card.patch';
  link.click();
  URL.revokeObjectURL(link.href);
}

function DiffPreview({ install }: { install: Install }) {
  const t = useText();
  const patchId = useStore((state) => chosenPatch(state, install));
  const installed = install.status === 'patched';
  const request = { id: install.id, ...(installed ? { installed } : { patchId }) };
  const reply = useReply('preview', request, `${install.sha256} ${install.support}`);
  if (!reply) return <p className="muted">{t(COMMON.loading)}</p>;
  if (!reply.ok) return <AdviceNotice tone="neutral" advice={reply.problem} install={install} />;

  const { heading, diff, before, after } = reply.value;
  const save = () => (bridge.desktop ? void bridge.desktop.savePatch(request) : download(heading + diff));
  return (
    <>
      <div>
        <strong>{t((installed ? WORDS.installed : WORDS.summary)(reply.value))}</strong>
        <p className="muted small">{t(installed ? WORDS.undone : WORDS.rest)}</p>
      </div>
      <DiffView key={before + after} diff={diff} file={install.bundle.split(/[/\\]/).at(-1) ?? ''}>
        <Button icon={Download} onClick={save}>
          {t(WORDS.save)}
        </Button>
      </DiffView>
    </>
  );
}

export function Changes({ install }: { install: Install }) {
  return (
    <>
      <PatchChoice install={install} />
      <DiffPreview install={install} />
    </>
  );
}
