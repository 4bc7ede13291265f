import { errorCode } from '../../common/read';
import { openInBrowser } from '../../web/open';
import { serveWindow } from '../../web/server';
import { createJoinedManager } from '../../remote';
import { ROOT, type Options, type CommandOutput } from '../invocation';
import { t } from '../language';
import { CommandError } from '../outcome';
import { print } from '../terminal';

/** The server keeps the process alive after the reply, until a signal ends it. */
export async function ui({
  stateDir,
  port = 0,
  open,
}: Options & { port?: number; open?: boolean }): Promise<CommandOutput> {
  const manager = createJoinedManager({ root: ROOT, stateDir });
  const served = await serveWindow({ manager, root: ROOT, port }).catch((error: unknown) => {
    if (!/^(EADDRINUSE|EACCES)$/.test(errorCode(error))) throw error;
    throw new CommandError({
      code: 'port-unavailable',
      message: t(
        `Port ${port} is in use, or is not this account’s to use.`,
        `端口 ${port} 已被占用，或当前账户无权使用。`,
      ),
      next: t(
        'Choose another with --port, or leave that out to take any free one.',
        '请用 --port 另选一个，或去掉它以使用任意空闲端口。',
      ),
    });
  });
  async function shutDown(): Promise<void> {
    await served.close();
    await manager.close();
    process.exit();
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void shutDown());
  if (open) void openInBrowser(served.url);
  const forward = `${new URL(served.url).port}:${new URL(served.url).host}`;
  return {
    json: { url: served.url },
    show() {
      print(
        t(
          'Feishu Patch Manager is at this address. It holds a key, so keep it to yourself:\n\n  ',
          '飞书补丁管理器的地址如下。地址中含有密钥，请勿外传：\n\n  ',
        ),
        ['bold', served.url],
      );
      print(
        t(
          `\nFrom another computer, first run: ssh -L ${forward} <this host>\nPress Ctrl+C to stop.`,
          `\n从另一台电脑访问时，请先运行：ssh -L ${forward} <本机地址>\n按 Ctrl+C 结束。`,
        ),
      );
    },
  };
}
