import { Dialogs } from '../dialogs/Dialogs';
import { InstallPage } from '../install/InstallPage';
import { SettingsPage } from '../settings/SettingsPage';
import { findInstall, useStore } from '../state/store';
import { Searching } from '../welcome/Searching';
import { WelcomePage } from '../welcome/WelcomePage';
import { Announcements } from './Announcements';
import { DropZone } from './DropZone';
import { Guard } from './Guard';
import { Sidebar } from './Sidebar';
import './App.css';

function Page() {
  const page = useStore((state) => state.page);
  const scan = useStore((state) => state.scan);
  const hasFailed = useStore((state) => state.scanProblem !== null);
  const install = useStore((state) => findInstall(state, state.selectedId));
  if (!scan) return !hasFailed && <Searching />;
  if (page === 'settings') return <SettingsPage />;
  return install ? <InstallPage key={install.id} install={install} /> : <WelcomePage scan={scan} />;
}

export function App() {
  const place = useStore((state) => `${state.page} ${state.selectedId}`);
  return (
    <div className="app">
      <Sidebar />
      {/* The key starts each page at its top. */}
      <main key={place}>
        <div className="page stack">
          <Announcements />
          <Guard>
            <Page />
          </Guard>
        </div>
      </main>
      <Dialogs />
      <DropZone />
    </div>
  );
}
