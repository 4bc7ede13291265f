import { Dialogs } from './Dialogs';
import { BotPage } from '../bot/BotPage';
import { MachinePage } from '../servers/MachinePage';
import { selectedMachine } from '../state/machines';
import { SettingsPage } from '../settings/SettingsPage';
import { findBot, useStore } from '../state/store';
import { Searching } from '../welcome/Searching';
import { WelcomePage } from '../welcome/WelcomePage';
import { Announcements, SearchWarnings } from './Announcements';
import { DropZone } from './DropZone';
import { ErrorBoundary } from './ErrorBoundary';
import { KeepWatchNotice } from './KeepWatchNotice';
import { Sidebar } from './Sidebar';
import './App.css';

function Page() {
  const page = useStore((state) => state.page);
  const scan = useStore((state) => state.scan);
  const hasFailed = useStore((state) => state.scanProblem !== null);
  const bot = useStore((state) => findBot(state, state.selectedId));
  const machine = useStore((state) => selectedMachine(state.scan, state.selectedId));
  if (!scan) return !hasFailed && <Searching />;
  if (page === 'settings') return <SettingsPage />;
  if (machine) return <MachinePage machine={machine} scan={scan} />;
  return bot ? <BotPage key={bot.id} bot={bot} /> : <WelcomePage scan={scan} />;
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
          <KeepWatchNotice />
          <SearchWarnings />
          <ErrorBoundary>
            <Page />
          </ErrorBoundary>
        </div>
      </main>
      <Dialogs />
      <DropZone />
    </div>
  );
}
