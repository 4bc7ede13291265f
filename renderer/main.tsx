import './ui/theme.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { followAppearance } from './shell/appearance';
import { listen } from './state/listen';

followAppearance();
listen();
createRoot(document.getElementById('root')!).render(<App />);
