// Encrypts a server's saved password with a key from the system's keychain.
import { safeStorage } from 'electron';
import type { Keychain } from '../app/remote';

export const keychain: Keychain = {
  // On a Linux with no keyring, Chromium would use a hard-coded key. Old versions of Electron cannot tell.
  isAvailable: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' ||
      (safeStorage.getSelectedStorageBackend?.() ?? 'basic_text') !== 'basic_text'),
  seal: (secret) => safeStorage.encryptString(secret).toString('base64'),
  open: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
};
