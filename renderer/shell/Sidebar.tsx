import { ClipboardList, FolderPlus, House, ListChecks, RefreshCw, Server, Settings } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { needsInstall } from '../servers/bulk-targets';
import { SERVER_WORDS } from '../servers/words';
import { rescan } from '../state/scan';
import { hideBulkReport, openDialog, showBots, showSettings, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { BotList, ListTitle } from './BotList';
import './Sidebar.css';

const WORDS = {
  bots: text('Bots', '机器人'),
  report: text('Back to the report', '返回安装报告'),
  lookAgain: text('Look again', '重新查找'),
};

/** A scan that finds nothing new is so quick that the button would seem not to work. */
const SHORTEST_SPIN_MS = 500;

function RescanButton() {
  const t = useText();
  const [isScanning, setScanning] = useState(false);
  async function scan() {
    setScanning(true);
    await Promise.all([rescan(), new Promise((resolve) => setTimeout(resolve, SHORTEST_SPIN_MS))]);
    setScanning(false);
  }
  return (
    <Button look="quiet" label={t(WORDS.lookAgain)} onClick={() => void scan()}>
      <RefreshCw className={isScanning ? 'spin' : undefined} aria-hidden />
    </Button>
  );
}

export function Sidebar() {
  const t = useText();
  const scan = useStore((state) => state.scan);
  const page = useStore((state) => state.page);
  const isBulkReportHidden = useStore((state) => state.isBulkReportHidden);
  const isEmpty = scan?.bots.length === 0 && !scan.machines?.length;

  return (
    <nav className="sidebar" aria-label={t(COMMON.app)}>
      <div className="sidebar-brand">
        <img src="icon.svg" alt="" />
        {t(COMMON.app)}
      </div>
      <div className="sidebar-heading">
        <ListTitle label={t(WORDS.bots)} />
        <RescanButton />
      </div>
      <div className="sidebar-bots">
        {isEmpty && (
          <Button look="quiet" icon={House} aria-current={page === 'bots' && 'page'} onClick={showBots}>
            {t(COMMON.start)}
          </Button>
        )}
        {scan && !isEmpty && <BotList label={t(WORDS.bots)} scan={scan} />}
      </div>
      <div className="sidebar-tools">
        {scan?.bulkInstall && isBulkReportHidden && (
          <Button look="quiet" icon={ClipboardList} onClick={() => hideBulkReport(false)}>
            {t(WORDS.report)}
          </Button>
        )}
        {scan && scan.bots.filter(needsInstall).length > 1 && (
          <Button look="quiet" icon={ListChecks} onClick={() => openDialog({ type: 'install-all' })}>
            {t(SERVER_WORDS.installOnAll)}
          </Button>
        )}
        <Button look="quiet" icon={FolderPlus} onClick={() => openDialog({ type: 'add-folder' })}>
          {t(COMMON.addFolder)}
        </Button>
        <Button look="quiet" icon={Server} onClick={() => openDialog({ type: 'add-server' })}>
          {t(SERVER_WORDS.add)}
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
