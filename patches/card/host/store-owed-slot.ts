// One delivery's file, from its first save until it is deleted or transferred.
import {
  formatOwedName,
  OWED_FOLDER,
  OWED_LIMITS,
  OWED_VERSION,
  parseOwedName,
  type OwedAddress,
  type OwedCard,
  type OwedFile,
  type OwedName,
  type OwedSlot,
} from '../contract/owed';
import { PRIVATE_MODE, type DataFolder } from './store-folder';

/** Of a delivery whose try has ended before it did. A file that cannot be read has no address. */
export interface Unfinished {
  to?: OwedAddress;
  card?: OwedCard;
}

const fs = () => process.getBuiltinModule('node:fs');
export const idOf = ({ job, index }: Pick<OwedName, 'job' | 'index'>): string => `${job}-${index}`;
export const pathOf = (name: OwedName): string => `${OWED_FOLDER}/${formatOwedName(name)}`;

export function owedNamesIn(folder: DataFolder): OwedName[] {
  const names = folder.attempt(OWED_FOLDER, (path) => fs().readdirSync(path)) ?? [];
  return names.flatMap((name) => parseOwedName(name) ?? []);
}

export class Slot implements OwedSlot {
  readonly id: string;
  private savedText?: string;
  private isReleased = false;
  private hasEnded = false;

  /** `state.onDisk` is the file that the slot has. `onEnd` is called once. */
  constructor(
    private readonly folder: DataFolder,
    private readonly name: Omit<OwedName, 'extension'>,
    private readonly state: Unfinished & { onDisk?: OwedName['extension'] },
    private readonly onEnd: (unfinished: Unfinished | undefined) => void,
  ) {
    this.id = idOf(name);
  }

  get isTransferred(): boolean {
    if (this.isReleased || this.state.onDisk !== 'json') return this.isReleased;
    return this.folder.attempt(this.path('json'), (file) => fs().existsSync(file)) === false;
  }

  save({ card, items }: Pick<OwedFile, 'card' | 'items'>): void {
    const { to, onDisk } = this.state;
    if (!to || this.isTransferred || this.folder.isRemoved) return;
    if (items.length === 0) return this.removeFile();
    const text = JSON.stringify({ version: OWED_VERSION, to, card, items } satisfies OwedFile);
    this.state.card = card;
    if (text === this.savedText) return;
    // A file that cannot be brought up to date stays: what it repeats has the same uuids.
    if (onDisk === 'json' ? this.write(text) : this.create(text)) this.savedText = text;
  }

  release(): void {
    if (this.state.onDisk !== 'json') return;
    this.isReleased = true;
    this.end();
  }

  delete(): void {
    if (!this.isTransferred) this.removeFile();
    this.end();
  }

  private end(): void {
    if (!this.hasEnded) this.onEnd(this.isTransferred ? this.state : undefined);
    [this.hasEnded, this.savedText] = [true, undefined];
  }

  private path(extension: OwedName['extension']): string {
    return pathOf({ ...this.name, extension });
  }

  private write(text: string): boolean {
    return this.folder.writeText(this.path('json'), text, {
      mode: PRIVATE_MODE,
      temporaryName: this.path('tmp'),
    });
  }

  /** Where the text cannot be saved, an empty file says so. That takes no room. */
  private create(text: string): boolean {
    const { folder } = this;
    folder.attempt(OWED_FOLDER, (path) => fs().existsSync(path) || fs().mkdirSync(path, { mode: 0o700 }));
    const isSaved = this.hasRoomFor(text) && this.write(text);
    if (isSaved) this.removeFile();
    else folder.attempt(this.path('unsaved'), (file) => fs().writeFileSync(file, '', { mode: PRIVATE_MODE }));
    this.state.onDisk = isSaved ? 'json' : 'unsaved';
    return isSaved;
  }

  private hasRoomFor(text: string): boolean {
    const names = owedNamesIn(this.folder).filter(({ extension }) => extension === 'json');
    const sizeOf = (name: OwedName) =>
      this.folder.attempt(pathOf(name), (file) => fs().statSync(file).size) ?? 0;
    const bytes = names.reduce((sum, name) => sum + sizeOf(name), Buffer.byteLength(text));
    return names.length < OWED_LIMITS.files && bytes <= OWED_LIMITS.bytes;
  }

  private removeFile(): void {
    const { onDisk } = this.state;
    if (onDisk) this.folder.attempt(this.path(onDisk), (file) => fs().rmSync(file, { force: true }));
    this.state.onDisk = this.savedText = undefined;
  }
}
