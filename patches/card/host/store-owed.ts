// The files of what is owed. A file's name says which load delivers it, so a rename passes it to exactly one other.
import * as v from 'valibot';
import {
  formatOwedName,
  OWED_FOLDER,
  OWED_LIMITS,
  OWED_VERSION,
  OwedFile,
  type OwedAddress,
  type OwedCard,
  type OwedName,
  type OwedSlot,
} from '../contract/owed';
import type { OpenCard } from '../contract/open-cards';
import { fields, numeric, parseJson } from '../contract/values';
import type { DataFolder } from './store-folder';
import { idOf, owedNamesIn, pathOf, Slot, type Unfinished } from './store-owed-slot';
import { hasEnded, THIS_PROCESS } from './store-writer';

export interface ClaimedDelivery {
  slot: OwedSlot;
  /** `unsaved`: it was in memory alone. `later-version`: a later release wrote it. */
  file: OwedFile | 'unsaved' | 'unreadable' | 'later-version';
}

export interface ClaimedJob {
  since: number;
  /** In order. */
  deliveries: ClaimedDelivery[];
  /** For what else the job comes to owe, which expires with the rest. */
  newSlot(to: OwedAddress): OwedSlot;
}

type Place = Pick<OwedName, 'since' | 'job' | 'index'>;
type Extension = OwedName['extension'];

const fs = () => process.getBuiltinModule('node:fs');
const randomHex = () => process.getBuiltinModule('node:crypto').randomBytes(8).toString('hex');

export class OwedFiles {
  /** A try at a delivery has ended before the delivery did. */
  onUnfinished?: () => void;
  private readonly writer = { ...THIS_PROCESS, load: randomHex() };
  /** The ids of the files that this load is delivering now. */
  private readonly active = new Set<string>();
  /** By id: the deliveries that this load has stopped trying, and has not taken up again. */
  private readonly unfinished = new Map<string, Unfinished>();

  constructor(
    private readonly folder: DataFolder,
    private readonly isInCharge: () => boolean,
  ) {}

  /** Makes the slots for one job's deliveries. A slot has no file until it is saved. */
  slotsFor(to: OwedAddress): () => OwedSlot {
    const job = randomHex();
    let index = 0;
    return () => this.slot({ since: Date.now(), job, index: index++ }, to);
  }

  /** Takes over all that nobody is delivering, and all that an earlier load in this process is. Oldest first. */
  claim({ isServing }: { isServing: boolean }): ClaimedJob[] {
    const jobs = new Map<string, OwedName[]>();
    for (const name of owedNamesIn(this.folder).sort((a, b) => a.since - b.since || a.index - b.index)) {
      if (this.isFree(name, isServing) && this.take(name))
        jobs.set(name.job, [...(jobs.get(name.job) ?? []), name]);
    }
    return [...jobs].map(([job, names]) => {
      const since = Math.min(...names.map((name) => name.since));
      // Far beyond any that a turn which still runs may give.
      let index = Math.max(...names.map((name) => name.index)) + OWED_LIMITS.files;
      return {
        since,
        deliveries: names.sort((a, b) => a.index - b.index).map((name) => this.open(name)),
        newSlot: (to) => this.slot({ since, job, index: index++ }, to),
      };
    });
  }

  /** The cards whose delivery is gone: deleted, or finished by a later load. To be asked right after `claim`. */
  takeAbandonedCards(): OpenCard[] {
    const left = new Set(owedNamesIn(this.folder).map(idOf));
    const gone = [...this.unfinished].filter(([id]) => !left.has(id));
    this.unfinished.clear();
    return gone.flatMap(([, { to, card }]) => (to && card ? [{ ...card, account: to.accountId }] : []));
  }

  private isFree(name: OwedName, isServing: boolean): boolean {
    if (name.writer.load === this.writer.load) return !this.active.has(idOf(name));
    if (hasEnded(name.writer, { isServing })) return true;
    // What an earlier load has in memory alone, only that load can deliver.
    return name.writer.pid === THIS_PROCESS.pid && name.extension === 'json' && this.isInCharge();
  }

  /** False if another process was first. */
  private take(name: OwedName): boolean {
    const taken = formatOwedName({ ...name, writer: this.writer });
    const take = (folder: string) => {
      const file = `${folder}/${formatOwedName(name)}`;
      if (name.extension === 'tmp') fs().rmSync(file);
      else fs().renameSync(file, `${folder}/${taken}`);
      return name.extension !== 'tmp';
    };
    return this.folder.attempt(OWED_FOLDER, take) === true;
  }

  private open(found: OwedName): ClaimedDelivery {
    const name = { ...found, writer: this.writer };
    const file = name.extension === 'unsaved' ? 'unsaved' : this.read(name);
    const { to, card } = typeof file === 'string' ? {} : file;
    return { file, slot: this.slot(name, to, name.extension, card) };
  }

  private read(name: OwedName): ClaimedDelivery['file'] {
    const json = this.folder.attempt(pathOf(name), (file) =>
      fs().statSync(file).size <= OWED_LIMITS.bytes ? parseJson(fs().readFileSync(file, 'utf8')) : undefined,
    );
    if ((numeric(fields(json).version) ?? 0) > OWED_VERSION) return 'later-version';
    return v.is(OwedFile, json) ? json : 'unreadable';
  }

  /** `onDisk` is the file that the slot has already, and `card` the card that it names. */
  private slot(place: Place, to: OwedAddress | undefined, onDisk?: Extension, card?: OwedCard): OwedSlot {
    const id = idOf(place);
    this.active.add(id);
    this.unfinished.delete(id);
    const onEnd = (left: Unfinished | undefined) => {
      this.active.delete(id);
      if (!left) return;
      this.unfinished.set(id, left);
      this.onUnfinished?.();
    };
    return new Slot(this.folder, { ...place, writer: this.writer }, { to, onDisk, card }, onEnd);
  }
}
