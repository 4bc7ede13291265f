import { ChevronRight, FolderPlus, House, PackagePlus, RefreshCw, Settings } from 'lucide-react';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { rescan } from '../state/scan';
import { openDialog, showInstalls, showSettings, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { InstallList } from './InstallList';
import './Sidebar.css';

const WORDS = {
  bots: text('Bots', '机器人'),
  lookAgain: text('Look again', '重新查找'),
  unused: text('Copies not in use', '未使用的副本'),
};

export function Sidebar() {
  const t = useText();
  const installs = useStore((state) => state.scan?.installs);
  const page = useStore((state) => state.page);
  const selectedId = useStore((state) => state.selectedId);
  const used = installs?.filter(({ active }) => active !== false) ?? [];
  const unused = installs?.filter(({ active }) => active === false) ?? [];

  return (
    <nav className="sidebar" aria-label={t(COMMON.app)}>
      <div className="sidebar-brand">
        <img src="icon.svg" alt="" />
        {t(COMMON.app)}
      </div>
      <div className="sidebar-heading">
        {t(WORDS.bots)}
        <Button look="quiet" icon={RefreshCw} label={t(WORDS.lookAgain)} onClick={() => void rescan()} />
      </div>
      <div className="sidebar-installs">
        {installs?.length === 0 && (
          <Button
            look="quiet"
            icon={House}
            aria-current={page === 'installs' && 'page'}
            onClick={showInstalls}
          >
            {t(COMMON.start)}
          </Button>
        )}
        {used.length > 0 && <InstallList label={t(WORDS.bots)} installs={used} />}
        {unused.length > 0 && (
          <details open={unused.some(({ id }) => id === selectedId)}>
            <summary>
              <ChevronRight aria-hidden />
              {t(WORDS.unused)} ({unused.length})
            </summary>
            <InstallList label={t(WORDS.unused)} installs={unused} />
          </details>
        )}
      </div>
      <div className="sidebar-tools">
        <Button look="quiet" icon={FolderPlus} onClick={() => openDialog({ type: 'add-folder' })}>
          {t(COMMON.addFolder)}
        </Button>
        <Button look="quiet" icon={PackagePlus} onClick={() => openDialog({ type: 'import-pack' })}>
          {t(COMMON.importPack)}
        </Button>
        <Button
          look="quiet"
          icon={Settings}
          aria-current={page === 'settings' && 'page'}
          onClick={showSettings}
        >
          {t(COMMON.settings)}
        </Button>
      </div>
    </nav>
  );
}
