// Where a server's password is kept, if the user asks: sealed with a key that the system's keychain holds.
import { safeStorage } from 'electron';
import type { Keychain } from '../app/remote';

export const keychain: Keychain = {
  // On a Linux with no keyring, Chromium would seal with a key that everyone knows. Old Electrons cannot say.
  isAvailable: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' ||
      (safeStorage.getSelectedStorageBackend?.() ?? 'basic_text') !== 'basic_text'),
  seal: (secret) => safeStorage.encryptString(secret).toString('base64'),
  open: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
};
