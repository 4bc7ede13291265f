import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const REDIRECT_LIFE_MS = 120_000;

export function hasDisplay(env = process.env, platform = process.platform): boolean {
  return platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

function openerFor(page: string, env: NodeJS.ProcessEnv): [program: string, page: string] | null {
  if (process.platform === 'darwin') return ['open', page];
  if (process.platform === 'win32') return ['explorer.exe', page];
  if (env.WSL_DISTRO_NAME) {
    return ['explorer.exe', execFileSync('wslpath', ['-w', page], { env, encoding: 'utf8' }).trim()];
  }
  return hasDisplay(env) ? ['xdg-open', page] : null;
}

/** Writes a page that only this user can read, which leads on to `url` and is soon deleted. */
function writeRedirect(url: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'feishu-patch-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  setTimeout(remove, REDIRECT_LIFE_MS).unref();
  process.once('exit', remove);

  const page = join(folder, 'open.html');
  const href = url.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const html = `<!doctype html><meta http-equiv="refresh" content="0;url=${href}"><a href="${href}">Feishu Patch Manager</a>`;
  writeFileSync(page, html, { mode: 0o600 });
  return page;
}

/**
 * Opens the user's browser. Resolves to false where there is none to start, and never rejects.
 *
 * Every local user can read a process's arguments, so the browser is given a private file, never the address.
 */
export async function openInBrowser(url: string, env = process.env): Promise<boolean> {
  try {
    const opener = openerFor(writeRedirect(url), env);
    if (!opener) return false;
    const [program, page] = opener;
    const child = spawn(program, [page], { env, detached: true, stdio: 'ignore' });
    await once(child, 'spawn');
    child.unref();
    return true;
  } catch {
    return false;
  }
}
