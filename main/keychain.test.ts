// Against a stand-in for the calls as electron.d.ts declares them: a test machine has no keyring.
import { safeStorage } from 'electron';
import { afterEach, expect, it, vi } from 'vitest';
import { keychain } from './keychain';

vi.mock('electron', () => ({ safeStorage: {} }));
afterEach(() => vi.unstubAllGlobals());

function useSystem(platform, mark, isAvailable = true) {
  vi.stubGlobal('process', Object.create(process, { platform: { value: platform } }));
  Object.assign(safeStorage, {
    isAsyncEncryptionAvailable: async () => isAvailable,
    encryptStringAsync: async (text) => Buffer.from(mark + text),
    decryptStringAsync: async (bytes) => ({ shouldReEncrypt: false, result: bytes.toString('utf8', 3) }),
  });
}

it('stores Electron’s bytes in base64, as every release has', async () => {
  useSystem('linux', 'v11');
  const stored = Buffer.from('v11密码').toString('base64');
  expect(await keychain.seal('密码')).toBe(stored);
  expect(await keychain.open(stored)).toBe('密码');
});

it.each([
  { platform: 'linux', mark: 'v11', hasKey: true, keeps: true },
  { platform: 'linux', mark: 'v10', hasKey: true, keeps: false },
  { platform: 'darwin', mark: 'v10', hasKey: true, keeps: true },
  { platform: 'darwin', mark: 'v10', hasKey: false, keeps: false },
])('keeps a password only under a key of the system’s: %j', async ({ platform, mark, hasKey, keeps }) => {
  useSystem(platform, mark, hasKey);
  expect(await keychain.isAvailable()).toBe(keeps);
});
