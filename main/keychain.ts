// Encrypts a server's saved password with a key from the system's keychain.
import { safeStorage } from 'electron';
import type { Keychain } from '../app/remote';

async function hasSystemKey(): Promise<boolean> {
  if (!(await safeStorage.isAsyncEncryptionAvailable())) return false;
  if (process.platform !== 'linux') return true;
  // Where no keyring answers, Chromium falls back on a key that is in its source, and marks the result so.
  return !(await safeStorage.encryptStringAsync('test')).toString('latin1').startsWith('v10');
}

export const keychain: Keychain = {
  // A keychain may refuse, and Electron before 42 lacks these calls.
  isAvailable: () => hasSystemKey().catch(() => false),
  seal: async (secret) => (await safeStorage.encryptStringAsync(secret)).toString('base64'),
  // This also opens what `encryptString` sealed for earlier releases.
  open: async (sealed) => (await safeStorage.decryptStringAsync(Buffer.from(sealed, 'base64'))).result,
};
