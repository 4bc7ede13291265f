import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** UTF-8, or UTF-16 behind a byte order mark as Notepad and PowerShell save it. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, 'utf-8');
