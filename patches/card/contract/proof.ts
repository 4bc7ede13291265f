// The proof of life: `<state>/feishu-patch/alive.json`, written by the running payload and read by the app.

export const DATA_FOLDER = 'feishu-patch';
export const PROOF_FILE = 'alive.json';

/** Times are milliseconds since the epoch. Holds no message text and no secret. */
export interface ProofOfLife {
  version: 1;
  revision: number;
  pid: number;
  /** When the gateway loaded the patched bundle. */
  loadedAt: number;
  /** The last turn that the patch handled, with its number of Feishu calls. */
  lastTurn?: { at: number; calls: number };
  /** What Feishu last refused for good. Cleared by a later turn of that account in which nothing is refused. */
  lastError?: { at: number; code: number; account: string };
}
