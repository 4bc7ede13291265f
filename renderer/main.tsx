import './ui/theme.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { syncAppearance } from './shell/appearance';
import { listen } from './state/listen';
import { loadPreferences } from './state/preferences';

listen();
// Nothing is drawn in the system's language or theme if the user has chosen another.
void loadPreferences().then(() => {
  syncAppearance();
  createRoot(document.getElementById('root')!).render(<App />);
});
