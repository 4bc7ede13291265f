import { findInstall, useStore } from '../state/store';
import { AddFolderDialog } from './AddFolderDialog';
import { ImportPackDialog } from './ImportPackDialog';
import { InstallDialog } from './InstallDialog';
import { RemoveDialog } from './RemoveDialog';
import { RestartDialog } from './RestartDialog';

export function Dialogs() {
  const dialog = useStore((state) => state.dialog);
  const install = useStore((state) => (dialog && 'id' in dialog ? findInstall(state, dialog.id) : undefined));
  switch (dialog?.type) {
    case 'install':
      return install && <InstallDialog install={install} />;
    case 'restart':
      return install && <RestartDialog install={install} />;
    case 'remove':
      return install && <RemoveDialog install={install} />;
    case 'remove-all':
      return <RemoveDialog />;
    case 'add-folder':
      return <AddFolderDialog key={dialog.path} suggested={dialog.path} />;
    case 'import-pack':
      return <ImportPackDialog source={dialog.source} />;
    case undefined:
      return null;
  }
}
