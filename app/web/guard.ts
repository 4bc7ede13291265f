// Who may talk to the loopback server. See docs/security.md.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

// Any port will do, since an SSH tunnel may change it.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

/** False for a name that was pointed at loopback (DNS rebinding), and for a request made by another site. */
export function isFromOwnOrigin({ host = '', origin }: IncomingHttpHeaders): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** The token travels in a header, not a cookie: browsers send cookies to every port of a host. */
export function carriesToken({ authorization = '' }: IncomingHttpHeaders, token: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(authorization), digest(`Bearer ${token}`));
}
