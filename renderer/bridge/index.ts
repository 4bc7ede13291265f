import type { Bridge } from '../../app/manager/bridge';
import { httpBridge } from './http';

const TOKEN_KEY = 'token';

/** Moves the launch token out of the address bar, into storage that survives a reload of this tab only. */
function storeToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get(TOKEN_KEY);
  if (!token) return;
  sessionStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname + location.search);
}

/** Connects to the manager through Electron's preload if there is one, else the server that sent this page. */
export function connect(): Bridge {
  if (window.feishuPatch) return window.feishuPatch;
  storeToken();
  // A new launch's address, pasted into this tab, differs only in its fragment and so loads nothing.
  window.addEventListener('hashchange', storeToken);
  return httpBridge(location.origin, () => sessionStorage.getItem(TOKEN_KEY) ?? '');
}
