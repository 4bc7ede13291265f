// Patches that someone else made, and the user has imported.
import * as v from 'valibot';
import { MAX_REQUEST_BYTES } from '../../common/limits';
import { argument, list, option, string, time } from '../../common/schema';

export const Pack = v.object({
  id: string,
  name: string,
  /** The folder or zip that it came from. */
  origin: string,
  versions: list(string),
  importedAt: v.nullable(time),
});
export type Pack = v.InferOutput<typeof Pack>;

export const ImportPackRequest = v.union([
  v.strictObject({ path: argument, consent: option }),
  v.strictObject({
    name: argument,
    zipBase64: v.pipe(v.string(), v.maxLength(MAX_REQUEST_BYTES)),
    consent: option,
  }),
]);
