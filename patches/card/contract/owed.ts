// What the chats are still owed: `<state>/feishu-patch/owed/`, a file for each delivery that Feishu has not confirmed.
//
// Is it all on disk? The payload writes a delivery's file in the same step in which it takes the reply from OpenClaw.
// Where it cannot, since the disk is full or the folder is at its limits, it leaves an empty `.unsaved` file instead.
// So once OpenClaw has no reply in hand, a restart loses nothing if `summarizeOwed` finds nothing `unsaved`.
//
// The running payload keeps trying, even once it is dismissed: every 15 s for half an hour, then every five minutes.
// It deletes a file when its delivery is over, and stops trying a delivery whose file someone else has deleted.
//
// Each reply that the payload gives up is one line in the gateway's log, with no text, and one of the day's `failures`
// in `usage.json`. It does not count a file that someone else deletes: whoever does that reports it.
import * as v from 'valibot';

/** Mode 700, and its files 600. */
export const OWED_FOLDER = 'owed';
export const OWED_VERSION = 1;
export const OWED_LIMITS = { ageMs: 24 * 3_600_000, files: 2000, bytes: 64 * 2 ** 20 };

/** A file's name says all that the manager needs, so it never reads the text. */
export interface OwedName {
  /** When the delivery became owed, in milliseconds since the epoch. */
  since: number;
  /** Random, and the same for all the deliveries of one job. */
  job: string;
  /** Its place among those. */
  index: number;
  /** The process that is delivering it, when that started, and a random id of the payload's load in it. */
  writer: { pid: number; startedAt: number; load: string };
  /** `tmp` is a `json` that is being written. */
  extension: 'json' | 'unsaved' | 'tmp';
}

const NAME = /^(\d+)-([0-9a-f]+)-(\d+)\.(\d+)-(\d+)-([0-9a-f]+)\.(json|unsaved|tmp)$/;

export const formatOwedName = ({ since, job, index, writer, extension }: OwedName): string =>
  `${since}-${job}-${index}.${writer.pid}-${writer.startedAt}-${writer.load}.${extension}`;

export function parseOwedName(name: string): OwedName | undefined {
  const [, since, job, index, pid, startedAt, load, extension] = NAME.exec(name) ?? [];
  if (!job || !load) return undefined;
  return {
    since: Number(since),
    job,
    index: Number(index),
    writer: { pid: Number(pid), startedAt: Number(startedAt), load },
    extension: extension as OwedName['extension'],
  };
}

export interface OwedSummary {
  /** The jobs whose reply has not arrived whole. */
  replies: number;
  /** Those of them that are in the gateway's memory alone, and would be lost with it. */
  unsaved: number;
  /** When the oldest became owed. */
  since?: number;
}

/** `fileNames` lists the folder, which is missing until something has been owed. */
export function summarizeOwed(fileNames: string[]): OwedSummary {
  const names = fileNames.flatMap((name) => parseOwedName(name) ?? []);
  const countJobs = (some: OwedName[]) => new Set(some.map(({ job }) => job)).size;
  return {
    replies: countJobs(names),
    unsaved: countJobs(names.filter(({ extension }) => extension === 'unsaved')),
    since: names.length > 0 ? Math.min(...names.map(({ since }) => since)) : undefined,
  };
}

const optionalText = v.optional(v.string());
const optionalFlag = v.optional(v.boolean());

/** The chat, as the plugin names it for a reply. */
export const OwedAddress = v.object({
  accountId: v.string(),
  agentId: v.string(),
  sessionKey: optionalText,
  chatId: v.string(),
  sendTarget: optionalText,
  replyToMessageId: optionalText,
  skipReplyToInMessages: optionalFlag,
  replyInThread: optionalFlag,
  threadReply: optionalFlag,
  rootId: optionalText,
  asker: optionalText,
});
export type OwedAddress = v.InferOutput<typeof OwedAddress>;

/** A closed card or a page: the parts that every one has. All text here is masked, as it would be sent. */
const View = v.object({
  content: v.string(),
  status: v.string(),
  summary: v.string(),
  streaming: v.boolean(),
});
const Overflow = v.object({ whole: v.string(), rest: v.string() });

/** For an hour, Feishu posts a message once however often it is sent under one uuid. */
const uuid = v.string();

const OwedMessage = v.variant('kind', [
  v.object({ kind: v.literal('page'), uuid, view: View }),
  v.object({ kind: v.literal('text'), uuid, text: v.string(), isFirst: v.boolean() }),
  v.object({ kind: v.literal('file'), uuid, ...Overflow.entries }),
  v.object({
    kind: v.literal('note'),
    uuid,
    type: v.picklist(['text', 'interactive']),
    content: v.object({}),
  }),
  /** Media, or whatever else the plugin sends in its own way. It names its files, and holds no copy of them. */
  v.object({
    kind: v.literal('attachment'),
    uuid,
    payload: v.object({}),
    replyKind: v.picklist(['tool', 'block', 'final']),
  }),
]);
export type OwedMessage = v.InferOutput<typeof OwedMessage>;

const OwedItem = v.variant('kind', [
  /** A reply that its card has not taken yet. `text` is all of it, and `newest` what OpenClaw delivered last. */
  v.object({
    kind: v.literal('reply'),
    card: View,
    pages: v.array(View),
    overflow: v.optional(Overflow),
    text: v.string(),
    newest: v.string(),
    /** Where the job's end may call for a finish notice. */
    notice: v.optional(v.object({ startedAt: v.number(), hasFailed: v.boolean() })),
  }),
  /** The card keeps its text, and takes the rest of this view. */
  v.object({ kind: v.literal('close'), view: View }),
  /** The card is recalled, or else closed on this view. */
  v.object({ kind: v.literal('recall'), view: View }),
  OwedMessage,
]);
export type OwedItem = v.InferOutput<typeof OwedItem>;
export type OwedReply = Extract<OwedItem, { kind: 'reply' }>;

/** A card that Feishu has created. With no `messageId`, its send under `uuid` may or may not have arrived. */
const OwedCard = v.object({
  id: v.string(),
  /** No write to the card has had a higher one. */
  sequence: v.pipe(v.number(), v.safeInteger()),
  hasButton: v.boolean(),
  uuid,
  messageId: optionalText,
});
export type OwedCard = v.InferOutput<typeof OwedCard>;

/** `items` is what is left to do, in order. */
export const OwedFile = v.object({
  version: v.literal(OWED_VERSION),
  to: OwedAddress,
  card: v.optional(OwedCard),
  items: v.array(OwedItem),
});
export type OwedFile = v.InferOutput<typeof OwedFile>;

/** One delivery's file, as the code that delivers it sees it. Nothing here throws. */
export interface OwedSlot {
  /** The same in every process that tries the delivery. */
  readonly id: string;
  /** The file was released, taken by a later load or deleted, so this try at the delivery must stop. */
  readonly isTransferred: boolean;
  save(content: Pick<OwedFile, 'card' | 'items'>): void;
  /** Leaves the file for a later try. Does nothing if it could not be saved. */
  release(): void;
  /** The delivery is over. Does nothing once it is transferred. */
  delete(): void;
}
