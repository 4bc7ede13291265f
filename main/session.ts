// What a page may load and do: our own files, and nothing else. See docs/security.md.
import { app, protocol, session, shell, type ProtocolResponse } from 'electron';
import { readAsset } from '../app/web/assets';
import { isConsoleLink } from './links';

const SCHEME = 'app';
export const PAGE_URL = `${SCHEME}://window/`;
const SCRIPT_URL = `${PAGE_URL}app.js`;
/** With no `persist:` before its name, a session stays in memory: the page leaves no cache or storage on disk. */
export const PARTITION = 'window';

/** Call before the app is ready. */
export function restrictWebContents(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('session-created', (created) => {
    // With a language set, Chromium downloads its dictionary even though spell checking is off.
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
  });
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(({ url }) => {
      if (isConsoleLink(url)) void shell.openExternal(url);
      return { action: 'deny' };
    });
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

async function respondTo(url: string, root: string): Promise<ProtocolResponse> {
  const asset = url.startsWith(PAGE_URL) ? await readAsset(root, new URL(url).pathname) : null;
  return asset ? { data: asset.body, headers: asset.headers } : { data: Buffer.alloc(0), statusCode: 404 };
}

/** Call once the app is ready. Resolves when the page has its script, and is busy with that for a while. */
export function servePage(root: string): Promise<void> {
  const pages = session.fromPartition(PARTITION);
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write';
  pages.setPermissionCheckHandler((_, permission) => isAllowed(permission));
  pages.setPermissionRequestHandler((_, permission, answer) => answer(isAllowed(permission)));
  pages.on('will-download', (event) => event.preventDefault());
  pages.webRequest.onBeforeRequest(
    { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_, answer) => answer({ cancel: true }),
  );
  return new Promise((onScriptSent) => {
    // `protocol.handle` is its successor, but first loads Node's whole `fetch`, which is a tenth of the launch.
    pages.protocol.registerBufferProtocol(SCHEME, ({ url }, answer) => {
      void respondTo(url, root).then((response) => {
        answer(response);
        if (url === SCRIPT_URL) setImmediate(onScriptSent);
      });
    });
  });
}
