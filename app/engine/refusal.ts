import { dig, errorCode, errorMessage, isRecord } from '../common/read';

/** The rule that a value in a pack's MANIFEST.json breaks. */
export const MANIFEST_RULES = ['missing', 'type', 'schema', 'hash', 'version', 'length'] as const;
export type ManifestRule = (typeof MANIFEST_RULES)[number];

export type PackFault =
  | { kind: 'no-manifest' | 'manifest-not-json' | 'no-builds' | 'zip-damaged' | 'zip-encrypted' }
  | { kind: 'manifest-invalid'; key: string | null; rule: ManifestRule }
  | { kind: 'link' | 'outside' | 'missing' | 'not-a-diff'; file: string }
  | { kind: 'unreadable'; file: string; systemCode: string }
  | { kind: 'too-large'; file: string; maxBytes: number }
  | { kind: 'wrong-hash'; file: string; hasCrlf: boolean }
  | { kind: 'zip-too-large' | 'zip-unpacks-too-large'; maxBytes: number }
  | { kind: 'zip-too-many-entries'; max: number }
  | { kind: 'changes-nothing' | 'does-not-fit' | 'wrong-result' | 'does-not-parse'; version: string };

export type Reason =
  | { code: 'locked'; pid: number | null }
  | { code: 'read-only'; path: string }
  | { code: 'not-owner'; path: string }
  | { code: 'disk-full'; path: string }
  | { code: 'file-error'; path: string; systemCode: string; detail: string }
  | { code: 'file-too-large'; path: string; maxBytes: number }
  | { code: 'changed-since-preview' }
  | { code: 'unknown-build'; sha256: string }
  | { code: 'no-original' }
  | { code: 'name-a-backup' }
  | { code: 'no-such-backup'; name: string }
  | { code: 'damaged-backup'; name: string }
  | { code: 'backup-of-other-build'; name: string }
  | { code: 'patch-damaged' }
  | { code: 'verify-failed' }
  | { code: 'copy-damaged'; path: string }
  | { code: 'no-such-pack' }
  | { code: 'bad-pack'; fault: PackFault; detail?: string };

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
export const badPack = (fault: PackFault, detail?: string): Refusal =>
  new Refusal({ code: 'bad-pack', fault, detail });

/** Names a failed file operation by what the user can do about it. Null for any other error. */
export function asRefusal(error: unknown, fallbackPath = ''): Refusal | null {
  if (error instanceof Refusal) return error;
  const code = errorCode(error);
  if (!/^E[A-Z]+$/.test(code)) return null;
  const path = fallbackPath || (isRecord(error) && typeof error.path === 'string' ? error.path : '');
  const maxBytes = dig(error, 'maxBytes');
  if (typeof maxBytes === 'number') return new Refusal({ code: 'file-too-large', path, maxBytes });
  if (code === 'ENOSPC' || code === 'EDQUOT') return new Refusal({ code: 'disk-full', path });
  // Windows says EPERM both of a folder that is not ours and of a file that is open. From mkdir it means the first.
  const isForbidden = code === 'EACCES' || (code === 'EPERM' && dig(error, 'syscall') === 'mkdir');
  if (isForbidden || code === 'EROFS') return new Refusal({ code: 'read-only', path });
  // Node's message goes on to name the call and its paths, which for a rename are two, one of them a temp file's.
  const detail = errorMessage(error).replace(/, \w+ '.*/s, '');
  return new Refusal({ code: 'file-error', path, systemCode: code, detail });
}
