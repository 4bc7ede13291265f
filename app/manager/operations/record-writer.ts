// Keeps the record on a bot's disk in step with the operation that holds the bot's lock.
import { ignore } from '../../engine/durable';
import type { Lock } from '../../engine/lock';
import {
  deleteLeftovers,
  deleteRecord,
  hasStoredData,
  saveRecord,
  type OperationRecord,
} from '../stores/operation';

/** Nothing here throws: a record that cannot be saved is no reason to stop between a write and its health check. */
export class RecordWriter {
  private latest?: OperationRecord;
  private writing = Promise.resolve(false);

  constructor(
    private readonly dataDir: string,
    private readonly lock: Lock | null,
  ) {}

  /** Resolves to whether it is on disk. Of several that wait for their turn, only the last is written. */
  save(record: OperationRecord): Promise<boolean> {
    this.latest = record;
    return (this.writing = this.writing.then(async () => {
      if (record !== this.latest || !this.lock?.isHeld()) return false;
      return saveRecord(this.dataDir, record).then(
        () => true,
        () => false,
      );
    }));
  }

  async flush(): Promise<void> {
    await this.writing;
  }

  /** Leaves this record, or none. Resolves to whether it is on disk. */
  async finish(record: OperationRecord | null): Promise<boolean> {
    // Whoever asked for a restart that was handed over learns its outcome from here alone.
    const isNeeded = hasStoredData(this.dataDir) || this.latest?.handOver !== undefined;
    const isSaved = record !== null && isNeeded && (await this.save(record));
    await this.flush();
    if (!this.lock?.isHeld()) return isSaved;
    // One that still said "running" would pass for an interrupted operation.
    if (!isSaved) await deleteRecord(this.dataDir).catch(ignore);
    await deleteLeftovers(this.dataDir);
    return isSaved;
  }
}
