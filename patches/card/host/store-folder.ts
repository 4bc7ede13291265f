// Reading and writing in `<state>/feishu-patch/`. Nothing here throws: a turn never fails for a file.
import { DATA_FOLDER, PATCH_REPORT_FILE } from '../contract/patch-report';
import { MAX_SETTINGS_BYTES, settingsJson } from '../contract/settings';
import { fields, numeric } from '../contract/values';

/** For a file that only the bot's account may read. */
export const PRIVATE_MODE = 0o600;

interface WriteOptions {
  mode?: number;
  temporaryName?: string;
}

export class DataFolder {
  private readonly fs = process.getBuiltinModule('node:fs');
  private readonly path = process.getBuiltinModule('node:path');
  /** Kept, since a reload takes the runtime from a payload whose turns are still finishing. */
  private root?: string;
  private hasPatchReport = false;
  private wasRemoved = false;

  /** `stateDir` throws while the plugin has no runtime. */
  constructor(private readonly stateDir: () => string) {}

  /** The app deletes the patch report when the patch is removed, which can be long before the gateway restarts. */
  get isRemoved(): boolean {
    this.wasRemoved ||=
      this.hasPatchReport &&
      this.attempt(PATCH_REPORT_FILE, (file) => !this.fs.statSync(file, LENIENT)) === true;
    return this.wasRemoved;
  }

  create(): void {
    if (!this.isRemoved) this.attempt('', (folder) => this.fs.mkdirSync(folder, { recursive: true }));
  }

  /** A file's JSON: `{}` where there is no file, and undefined where it cannot be read. */
  read(name: string): unknown {
    return this.attempt(name, (file) => {
      const stat = this.fs.statSync(file, LENIENT);
      if (!stat) return {};
      const isReadable = stat.isFile() && stat.size <= MAX_SETTINGS_BYTES;
      return isReadable ? settingsJson(this.fs.readFileSync(file)) : undefined;
    });
  }

  write(name: string, json: object, options?: WriteOptions): void {
    this.writeText(name, `${JSON.stringify(json)}\n`, options);
  }

  /** False if the file is as it was. */
  writeText(name: string, text: string, options: WriteOptions = {}): boolean {
    if (this.isRemoved) return false;
    const isWritten = this.replace(name, text, options) ?? this.overwrite(name, Buffer.from(text)) ?? false;
    this.hasPatchReport ||= isWritten && name === PATCH_REPORT_FILE;
    return isWritten;
  }

  /**
   * Reads and writes in one step, since a reload leaves two payloads in the process for a while.
   * A file of a later version is left alone, and one that cannot be read is set aside.
   */
  update(name: string, version: number, change: (stored: unknown) => object, options?: WriteOptions): void {
    const stored = this.read(name);
    if (this.isRemoved || (numeric(fields(stored).version) ?? 0) > version) return;
    if (stored === undefined)
      this.attempt(name, (file) => this.fs.renameSync(file, `${file}.broken-${Date.now()}`));
    this.write(name, { version, ...change(stored) }, options);
  }

  /** Gives `use` the file's path. Undefined if that throws. */
  attempt<T>(name: string, use: (file: string) => T): T | undefined {
    try {
      this.root ??= this.path.join(this.stateDir(), DATA_FOLDER);
      return use(this.path.join(this.root, name));
    } catch {
      return undefined;
    }
  }

  private replace(name: string, text: string, options: WriteOptions): true | undefined {
    const { mode, temporaryName = `${name}.${process.pid}.tmp` } = options;
    return this.attempt('', (folder) => {
      const temporary = this.path.join(folder, temporaryName);
      try {
        this.fs.writeFileSync(temporary, text, { mode });
        this.fs.renameSync(temporary, this.path.join(folder, name));
        return true;
      } finally {
        this.fs.rmSync(temporary, { force: true });
      }
    });
  }

  /** A full disk has no room for a second copy, but takes JSON that fits where the old one is. */
  private overwrite(name: string, bytes: Buffer): boolean | undefined {
    return this.attempt(name, (file) => {
      const padded = Buffer.alloc(this.fs.statSync(file).size, ' ');
      if (bytes.length > padded.length) return false;
      bytes.copy(padded);
      this.fs.writeFileSync(file, padded, { flag: 'r+' });
      return true;
    });
  }
}

const LENIENT = { throwIfNoEntry: false } as const;
