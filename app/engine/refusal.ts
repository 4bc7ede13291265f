import { dig, errorCode, errorMessage, isRecord } from '../common/read';

export type Reason =
  | { code: 'locked'; pid: number | null }
  | { code: 'read-only'; path: string }
  | { code: 'not-owner'; path: string }
  | { code: 'disk-full'; path: string }
  | { code: 'file-error'; path: string; systemCode: string; detail: string }
  | { code: 'changed-since-preview' }
  | { code: 'unknown-build'; sha256: string }
  | { code: 'no-original' }
  | { code: 'name-a-backup' }
  | { code: 'no-such-backup'; name: string }
  | { code: 'damaged-backup'; name: string }
  | { code: 'backup-of-other-build'; name: string }
  | { code: 'patch-damaged' }
  | { code: 'verify-failed' }
  | { code: 'no-such-pack' }
  | { code: 'bad-pack'; fault: { en: string; zh: string }; detail?: string };

/** An expected failure. `changed` says whether the bundle was left different from how it was found. */
export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    readonly changed = false,
  ) {
    super(reason.code);
  }
}

/** `detail` is a parser's or the system's own message, where one lies behind the fault. */
export const badPack = (en: string, zh: string, detail?: string): Refusal =>
  new Refusal({ code: 'bad-pack', fault: { en, zh }, detail });

/** Names a failed file operation by what the user can do about it. Null for any other error. */
export function asRefusal(error: unknown, fallbackPath = ''): Refusal | null {
  if (error instanceof Refusal) return error;
  const code = errorCode(error);
  if (!/^E[A-Z]+$/.test(code)) return null;
  const path = fallbackPath || (isRecord(error) && typeof error.path === 'string' ? error.path : '');
  if (code === 'ENOSPC' || code === 'EDQUOT') return new Refusal({ code: 'disk-full', path });
  // Windows says EPERM both of a folder that is not ours and of a file that is open. No new folder is open.
  const isForbidden = code === 'EACCES' || (code === 'EPERM' && dig(error, 'syscall') === 'mkdir');
  if (isForbidden || code === 'EROFS') return new Refusal({ code: 'read-only', path });
  // Node's message goes on to name the call and its paths, which for a rename are two, one of them a temp file's.
  const detail = errorMessage(error).replace(/, \w+ '.*/s, '');
  return new Refusal({ code: 'file-error', path, systemCode: code, detail });
}
