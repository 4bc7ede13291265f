// The bridge in a browser: the client of app/web/server.ts.
import { text } from '../../app/common/text';
import { MAX_ZIP_BYTES } from '../../app/common/limits';
import type { Advice, ManagerEvent, Method, ReplyOf, RequestOf, Result } from '../../app/manager/api';
import type { Bridge } from '../../app/manager/bridge';

const RECONNECT_MS = 2000;

const DISCONNECTED: Advice = {
  code: 'disconnected',
  subject: {},
  what: text('This page has lost touch with Feishu Patch Manager.', '此页面与飞书补丁管理器的连接已断开。'),
  next: text(
    'Run "feishu-patch ui" again, open the address that it prints, and check the status there.',
    '请重新运行“feishu-patch ui”，打开它显示的地址，并在那里确认当前状态。',
  ),
  action: 'retry',
};

const MAX_ZIP_MB = MAX_ZIP_BYTES / 2 ** 20;

export const TOO_LARGE: Advice = {
  code: 'too-large',
  subject: {},
  what: text(`That is larger than ${MAX_ZIP_MB} MB.`, `所选内容超过 ${MAX_ZIP_MB} MB。`),
  next: text('Choose the patch pack itself, which is much smaller.', '请选择补丁包本身，它要小得多。'),
  action: 'none',
};

const ADVICE_BY_STATUS: Record<number, Advice> = {
  401: {
    code: 'wrong-address',
    subject: {},
    what: text('This address is incomplete or out of date.', '此地址不完整或已失效。'),
    next: text(
      'Open the whole address that "feishu-patch ui" printed. It changes at every launch.',
      '请打开“feishu-patch ui”显示的完整地址。每次启动后地址都会改变。',
    ),
    action: 'retry',
  },
  413: TOO_LARGE,
};

const failure = (advice: Advice): Result<never> => ({ ok: false, problem: { ...advice, changed: false } });

async function readLines(body: NonNullable<Response['body']>, onLine: (line: string) => void): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    lines.forEach((line) => onLine(line));
  }
}

export function httpBridge(origin: string, token: () => string): Bridge {
  const send = (path: string, init: RequestInit) =>
    fetch(`${origin}/api/${path}`, { ...init, headers: { Authorization: `Bearer ${token()}` } });

  async function call(method: Method, request: unknown): Promise<unknown> {
    try {
      const response = await send(`call/${method}`, { method: 'POST', body: JSON.stringify(request) });
      return response.ok ? await response.json() : failure(ADVICE_BY_STATUS[response.status] ?? DISCONNECTED);
    } catch {
      return failure(DISCONNECTED);
    }
  }

  // EventSource would do this, but it cannot send a header.
  async function listen(listener: (event: ManagerEvent) => void, signal: AbortSignal): Promise<void> {
    for (let first = true; !signal.aborted; first = false) {
      const response = await send('events', { signal }).catch(() => null);
      if (response?.ok && response.body) {
        // Events may have been missed while the stream was down.
        if (!first) listener({ type: 'changed' });
        await readLines(response.body, (line) => listener(JSON.parse(line) as ManagerEvent)).catch(() => {});
        // If the server has gone, the rescan that this triggers reports it.
        if (!signal.aborted) listener({ type: 'changed' });
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }

  return {
    call: <M extends Method>(method: M, request: RequestOf<M>) =>
      call(method, request) as Promise<ReplyOf<M>>,
    subscribe(listener) {
      const subscription = new AbortController();
      void listen(listener, subscription.signal);
      return () => subscription.abort();
    },
    desktop: null,
  };
}
