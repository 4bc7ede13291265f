import { SampleDialog } from '../feishu/SampleDialog';
import { FixDialog } from '../fixes/FixDialog';
import { AddServerDialog } from '../servers/AddServerDialog';
import { ForgetServerDialog } from '../servers/ForgetServerDialog';
import { InstallAllDialog } from '../servers/InstallAllDialog';
import { BulkInstallDialog } from '../servers/BulkInstallDialog';
import { findBot, installOf, useStore } from '../state/store';
import { AddFolderDialog } from '../dialogs/AddFolderDialog';
import { ImportPackDialog } from '../dialogs/ImportPackDialog';
import { InstallDialog } from '../dialogs/InstallDialog';
import { RemoveDialog } from '../dialogs/RemoveDialog';
import { RestartDialog } from '../dialogs/RestartDialog';

export function Dialogs() {
  const dialog = useStore((state) => state.dialog);
  const bot = useStore((state) => (dialog && 'id' in dialog ? findBot(state, dialog.id) : undefined));
  const install = useStore((state) => installOf(state, bot));
  const bulkInstall = useStore((state) => (state.isBulkReportHidden ? null : state.scan?.bulkInstall));
  switch (dialog?.type) {
    case 'install':
      return bot && install && <InstallDialog bot={bot} install={install} />;
    case 'restart':
      return bot && install && <RestartDialog bot={bot} install={install} />;
    case 'fix':
      return bot && <FixDialog bot={bot} fix={dialog.fix} />;
    case 'sample':
      return bot && <SampleDialog bot={bot} />;
    case 'remove':
      return bot && <RemoveDialog bot={bot} copyId={dialog.copyId} />;
    case 'remove-all':
      return <RemoveDialog />;
    case 'add-folder':
      return <AddFolderDialog key={dialog.path} suggested={dialog.path} />;
    case 'import-pack':
      return <ImportPackDialog source={dialog.source} />;
    case 'add-server':
      return <AddServerDialog address={dialog.address} connectsAtOnce={dialog.connectsAtOnce} />;
    case 'forget-server':
      return <ForgetServerDialog machineId={dialog.machineId} />;
    case 'install-all':
      return <InstallAllDialog />;
    case undefined:
      return bulkInstall && <BulkInstallDialog bulkInstall={bulkInstall} />;
  }
}
