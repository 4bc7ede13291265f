// The renderer's built files, as both of its hosts serve them: the loopback server and Electron's protocol.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

// The folder is flat, so a name with no separator cannot lead out of it.
const ASSET_PATH = /^\/\w[\w.-]*$/;

export interface Asset {
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

/** Null for anything that is not one of the renderer's files. */
export async function readAsset(root: string, urlPath: string): Promise<Asset | null> {
  const path = urlPath === '/' ? '/index.html' : urlPath;
  const type = CONTENT_TYPES[extname(path)];
  if (!type || !ASSET_PATH.test(path)) return null;
  const body = await readFile(join(root, 'dist', 'renderer', path)).catch(() => null);
  return body && { headers: { ...SECURITY_HEADERS, 'Content-Type': type }, body };
}
