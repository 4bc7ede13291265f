import { errorCode } from '../../common/read';
import { openInBrowser } from '../../web/open';
import { serveWindow } from '../../web/server';
import { createManager } from '../../manager';
import { ROOT, type Options, type Reply } from '../invocation';
import { Stop } from '../outcome';
import { print } from '../terminal';

/** The server keeps the process alive after the reply, until a signal ends it. */
export async function ui({
  stateDir,
  port = 0,
  open,
}: Options & { port?: number; open?: boolean }): Promise<Reply> {
  const served = await serveWindow({
    manager: createManager({ root: ROOT, stateDir }),
    root: ROOT,
    port,
  }).catch((error: unknown) => {
    if (!/^(EADDRINUSE|EACCES)$/.test(errorCode(error))) throw error;
    throw new Stop({
      code: 'port-unavailable',
      message: `Port ${port} is in use, or is not this account’s to use.`,
      next: 'Choose another with --port, or leave that out to take any free one.',
    });
  });
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void served.close().then(() => process.exit()));
  if (open) void openInBrowser(served.url);
  const forward = `${new URL(served.url).port}:${new URL(served.url).host}`;
  return {
    json: { url: served.url },
    show() {
      print('Feishu Patch Manager is at this address. It holds a key, so keep it to yourself:\n\n  ', [
        'bold',
        served.url,
      ]);
      print(`\nFrom another computer, first run: ssh -L ${forward} <this host>\nPress Ctrl+C to stop.`);
    },
  };
}
