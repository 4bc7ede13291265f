// The desktop app's own small JSON files. Losing one costs only a convenience, so nothing here throws.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';

const FORMAT = 1;

export interface JsonStore<T> {
  /** Undefined if the file is missing, damaged or of another format. */
  read(): T | undefined;
  write(value: T): void;
}

export function jsonStore<T extends object>(path: string, schema: v.GenericSchema<T>): JsonStore<T> {
  return {
    read() {
      try {
        const saved: unknown = JSON.parse(readFileSync(path, 'utf8'));
        return v.is(v.object({ format: v.literal(FORMAT) }), saved) ? v.parse(schema, saved) : undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(`${path}.tmp`, `${JSON.stringify({ format: FORMAT, ...value }, null, 2)}\n`);
        renameSync(`${path}.tmp`, path);
      } catch (error) {
        console.warn(`Could not save ${path}: ${String(error)}`);
      }
    },
  };
}
