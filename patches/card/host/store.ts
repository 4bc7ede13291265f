// The payload's files in `<state>/feishu-patch/`. A turn never fails for them.
import { isDismissed, STATE_FILE } from '../contract/dismissal';
import type { GateReason } from '../contract/gate-reasons';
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

  private hasProof = false;
  private wasRemoved = false;

  /** `stateDir` throws while the plugin has no runtime. */
  constructor(private readonly stateDir: () => string) {}

  settings(): CardSettings {
    return parseSettings(this.read(SETTINGS_FILE));
  }

  /** Whether new turns are to be left to the plugin. */
  isDismissed(): boolean {
    return this.isRemoved() || isDismissed(this.read(STATE_FILE), this.proof.loadedAt);
  }

  recordLoad(): void {
    this.writeProof({ makeFolder: true });
  }

  recordSkip(account: string, reason: GateReason): void {
    this.proof.lastSkip = { at: Date.now(), reason, account };
    this.writeProof();
  }

  recordTurn(account: string, calls: number, refusedCode?: number): void {
    const at = Date.now();
    this.proof.lastTurn = { at, calls };
    if (refusedCode !== undefined) this.proof.lastError = { at, code: refusedCode, account };
    else if (this.proof.lastError?.account === account) this.proof.lastError = undefined;
    if (this.proof.lastSkip?.account === account) this.proof.lastSkip = undefined;
    this.writeProof();
  }

  /** The app deletes the proof when the patch is removed, which can be long before the gateway restarts. */
  private isRemoved(): boolean {
    try {
      this.wasRemoved ||=
        this.hasProof && !this.fs.statSync(this.file(PROOF_FILE), { throwIfNoEntry: false });
    } catch {
      // A folder that cannot be read has not been removed.
    }
    return this.wasRemoved;
  }

  private file(name: string): string {
    return this.path.join(this.stateDir(), DATA_FOLDER, name);
  }

  /** A file's JSON: `{}` where there is no file, and undefined where it cannot be read. */
  private read(name: string): unknown {
    try {
      const file = this.file(name);
      const stat = this.fs.statSync(file, { throwIfNoEntry: false });
      if (!stat) return {};
      const isReadable = stat.isFile() && stat.size <= MAX_SETTINGS_BYTES;
      return isReadable ? settingsJson(this.fs.readFileSync(file)) : undefined;
    } catch {
      return undefined;
    }
  }

  private writeProof({ makeFolder = false } = {}): void {
    if (this.isRemoved()) return;
    try {
      const file = this.file(PROOF_FILE);
      const temporary = `${file}.${process.pid}.tmp`;
      if (makeFolder) this.fs.mkdirSync(this.path.dirname(file), { recursive: true });
      try {
        this.fs.writeFileSync(temporary, `${JSON.stringify(this.proof)}\n`);
        this.fs.renameSync(temporary, file);
        this.hasProof = true;
      } finally {
        this.fs.rmSync(temporary, { force: true });
      }
    } catch {
      // The app then reports that it has no proof, which is true.
    }
  }
}
