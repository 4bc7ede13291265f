import { FileArchive, Folder } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { text } from '../../app/common/text';
import type { Pack, Result } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { rescan } from '../state/scan';
import { closeDialog, openDialog, showMessage, type PackSource } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { Row, Section } from '../ui/Section';
import { DialogProblem } from '../advice/DialogProblem';
import { importPack } from './import-pack';

const WORDS = {
  body: text(
    'A pack holds patches that someone else has made. You need none for this app’s own card. Choose one, or drop it on this window.',
    '补丁包里是其他人编写的补丁，安装本应用自带的卡片不需要它。请选择一个，或将它拖放到此窗口。',
  ),
  zip: text('Choose a zip file…', '选择 zip 文件…'),
  folder: text('Choose a folder…', '选择文件夹…'),
  origin: text('From', '来源'),
  versions: text('For plugin versions', '适用的插件版本'),
  warning: text('This is someone else’s code', '这是他人编写的代码'),
  warningBody: text(
    'Once installed, it runs inside your bot and can read all that the bot can. Import it only if you trust its source.',
    '安装后，它会在机器人内部运行，能读取机器人可访问的一切。请只导入你信任的来源。',
  ),
  confirm: text('Trust and import', '信任并导入'),
  imported: (name: string) =>
    text(
      `Imported ${name}. It is offered when you install on a version that it fits.`,
      `已导入 ${name}。在适用的版本上安装时即可选用。`,
    ),
};

function choose(source: PackSource | null | undefined): void {
  if (source) openDialog({ type: 'import-pack', source });
}

function Picker({ kind }: { kind: 'zip' | 'folder' }) {
  const t = useText();
  const input = useRef<HTMLInputElement>(null);
  const { desktop } = bridge;
  return (
    <>
      <Button
        icon={kind === 'zip' ? FileArchive : Folder}
        onClick={() => (desktop ? void desktop.pickPack(kind).then(choose) : input.current?.click())}
      >
        {t(WORDS[kind])}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        {...(kind === 'zip' ? { accept: '.zip' } : { webkitdirectory: '' })}
        onChange={({ target: { files } }) => choose(kind === 'zip' ? files?.[0] : [...(files ?? [])])}
      />
    </>
  );
}

export function ImportPackDialog({ source }: { source?: PackSource }) {
  const t = useText();
  const [last, setLast] = useState<{ source: PackSource; reply: Result<Pack> }>();
  const [isBusy, setBusy] = useState(false);
  const reply = last?.source === source ? last?.reply : undefined;
  useEffect(() => {
    if (!source) return;
    let isCurrent = true;
    void importPack(source, false).then((reply) => {
      if (isCurrent) setLast({ source, reply });
    });
    return () => {
      isCurrent = false;
    };
  }, [source]);

  async function confirm() {
    if (!source) return;
    setBusy(true);
    const reply = await importPack(source, true);
    if (reply.ok) await rescan();
    setBusy(false);
    if (!reply.ok) return setLast({ source, reply });
    closeDialog();
    showMessage(WORDS.imported(reply.value.name));
  }

  return (
    <Dialog
      title={t(COMMON.importPack)}
      onSubmit={() => void confirm()}
      isBusy={isBusy}
      actions={
        <Button look="primary" type="submit" disabled={isBusy || !reply?.ok}>
          {t(WORDS.confirm)}
        </Button>
      }
    >
      {reply?.ok ? (
        <>
          <Section title={reply.value.name}>
            <Row title={t(WORDS.origin)} detail={reply.value.origin} />
            <Row title={t(WORDS.versions)} detail={reply.value.versions.join(', ')} />
          </Section>
          <Notice tone="warn" role="alert" title={t(WORDS.warning)}>
            {t(WORDS.warningBody)}
          </Notice>
        </>
      ) : (
        <>
          <p className="muted">{t(WORDS.body)}</p>
          <div className="row">
            <Picker kind="zip" />
            <Picker kind="folder" />
          </div>
          {source && !reply && <p role="status">{t(COMMON.loading)}</p>}
          <DialogProblem problem={reply?.problem} />
        </>
      )}
    </Dialog>
  );
}
