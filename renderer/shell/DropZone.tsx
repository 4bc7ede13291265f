// Takes a folder, a pack or a path that is dropped or pasted anywhere on the window.
import { FolderDown } from 'lucide-react';
import { useEffect, useState } from 'react';
import { text } from '../../app/common/text';
import { importPack } from '../dialogs/import-pack';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { addFolder } from '../state/sources';
import { closeDialog, openDialog, showProblem, useStore } from '../state/store';
import './DropZone.css';

const PROMPT = bridge.desktop
  ? text('Drop an OpenClaw folder or a patch pack', '将 OpenClaw 文件夹或补丁包拖放到这里')
  : text('Drop a patch pack’s zip file', '将补丁包的 zip 文件拖放到这里');

const LOOKS_LIKE_A_PATH = /^["']?(?:[/~\\]|[a-z]:[/\\]|file:).{0,4000}$/i;

async function handleFile(file: File): Promise<void> {
  const path = bridge.desktop?.pathOf(file);
  if (/\.zip$/i.test(file.name)) return openDialog({ type: 'import-pack', source: path || file });
  // A browser does not tell a page where a folder is, so the user has to.
  if (!path) return openDialog({ type: 'add-folder' });
  if ((await importPack(path, false)).ok) return openDialog({ type: 'import-pack', source: path });
  closeDialog();
  showProblem(await addFolder(path));
}

function handleTransfer(data: DataTransfer | null): void {
  const file = data?.files[0];
  const path = data?.getData('text/plain').trim() ?? '';
  if (file) void handleFile(file);
  else if (LOOKS_LIKE_A_PATH.test(path)) openDialog({ type: 'add-folder', path });
}

export function DropZone() {
  const t = useText();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
      window.addEventListener(type, listener, { signal: listeners.signal });
    // By default a browser navigates to whatever is dropped on the page.
    on('dragover', (event) => {
      event.preventDefault();
      setOver(event.dataTransfer?.types.includes('Files') ?? false);
    });
    on('dragleave', (event) => {
      if (!event.relatedTarget) setOver(false);
    });
    on('drop', (event) => {
      event.preventDefault();
      setOver(false);
      handleTransfer(event.dataTransfer);
    });
    on('paste', (event) => {
      if (useStore.getState().dialog || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      handleTransfer(event.clipboardData);
    });
    return () => listeners.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-zone">
        <FolderDown aria-hidden />
        {t(PROMPT)}
      </div>
    )
  );
}
