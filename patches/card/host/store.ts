// The payload's files in `<state>/feishu-patch/`. A turn never fails for them.
import { DATA_FOLDER, PROOF_FILE, type ProofOfLife } from '../contract/proof';
import { REVISION } from '../contract/revision';
import {
  MAX_SETTINGS_BYTES,
  parseSettings,
  SETTINGS_FILE,
  settingsJson,
  type CardSettings,
} from '../contract/settings';

export class Store {
  private readonly fs = process.getBuiltinModule('node:fs');
  private readonly path = process.getBuiltinModule('node:path');
  private readonly proof: ProofOfLife = {
    version: 1,
    revision: REVISION,
    pid: process.pid,
    loadedAt: Date.now(),
  };

  /** `stateDir` throws while the plugin has no runtime. */
  constructor(private readonly stateDir: () => string) {}

  settings(): CardSettings {
    try {
      const file = this.file(SETTINGS_FILE);
      const stat = this.fs.statSync(file, { throwIfNoEntry: false });
      if (!stat) return parseSettings({});
      const isReadable = stat.isFile() && stat.size <= MAX_SETTINGS_BYTES;
      return parseSettings(isReadable ? settingsJson(this.fs.readFileSync(file)) : undefined);
    } catch {
      return parseSettings(undefined);
    }
  }

  recordLoad(): void {
    this.write({ makeFolder: true });
  }

  recordTurn(account: string, calls: number, refusedCode?: number): void {
    const at = Date.now();
    this.proof.lastTurn = { at, calls };
    if (refusedCode !== undefined) this.proof.lastError = { at, code: refusedCode, account };
    else if (this.proof.lastError?.account === account) this.proof.lastError = undefined;
    // The app deletes the folder when the patch is removed, which can be long before the gateway restarts.
    this.write({ makeFolder: false });
  }

  private file(name: string): string {
    return this.path.join(this.stateDir(), DATA_FOLDER, name);
  }

  private write({ makeFolder }: { makeFolder: boolean }): void {
    try {
      const file = this.file(PROOF_FILE);
      const temporary = `${file}.${process.pid}.tmp`;
      if (makeFolder) this.fs.mkdirSync(this.path.dirname(file), { recursive: true });
      try {
        this.fs.writeFileSync(temporary, `${JSON.stringify(this.proof)}\n`);
        this.fs.renameSync(temporary, file);
      } finally {
        this.fs.rmSync(temporary, { force: true });
      }
    } catch {
      // The app then reports that it has no proof, which is true.
    }
  }
}
