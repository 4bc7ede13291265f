// The way in for callers that are not trusted: the page, over IPC or HTTP.
import * as v from 'valibot';
import { CardSettings } from '../../patches/card/contract/settings';
import { MAX_REQUEST_BYTES } from '../common/limits';
import { advise } from './advice';
import type { ManagerApi, Method, RequestOf, Result, ServersApi } from './api';

const MAX_IDS = 1_000;

const text = v.pipe(v.string(), v.maxLength(4096), v.excludes('\0'));
const flag = v.optional(v.boolean());
const nothing = v.strictObject({});
const target = { id: text };
const account = { ...target, account: v.optional(text) };
const write = { ...target, seen: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)), dryRun: flag, restart: flag };

const changes = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.optional(
    v.pipe(
      v.partial(v.strictObject(entries)),
      v.check((set) => !Object.values(set).includes(undefined), 'a key has no value'),
    ),
  );

const install = v.strictObject({
  ...write,
  packId: v.optional(text),
  consent: flag,
  settings: changes(CardSettings.entries),
});

const REQUESTS: { [M in Method]: v.GenericSchema<unknown, RequestOf<M>> } = {
  scan: v.strictObject({ bots: v.optional(v.pipe(v.array(text), v.maxLength(MAX_IDS))) }),
  preview: v.strictObject({ ...target, packId: v.optional(text), installed: flag }),
  install,
  rollback: v.strictObject({ ...write, backup: v.optional(text) }),
  restart: v.strictObject(target),
  controlOperation: v.strictObject({
    id: v.exactOptional(text),
    command: v.picklist(['now', 'cancel', 'dismiss']),
  }),
  backups: v.strictObject(target),
  activity: v.strictObject(target),
  fix: v.strictObject({ ...target, fixId: text, consent: flag }),
  undoFix: v.strictObject({ ...target, name: text }),
  madeFixes: v.strictObject(target),
  usage: v.strictObject(target),
  doctor: v.strictObject(target),
  adopt: v.strictObject({ ...target, consent: flag }),
  repair: v.strictObject({ ...target, restart: flag, consent: flag, unattended: flag }),
  feishuCosts: v.strictObject(account),
  runFeishuTest: v.strictObject(account),
  people: v.strictObject(account),
  sendSample: v.strictObject({ ...account, to: text }),
  keepOn: v.strictObject({ ...target, on: flag, tell: v.nullish(text) }),
  importPack: v.union([
    v.strictObject({ path: text, consent: flag }),
    v.strictObject({
      name: text,
      zipBase64: v.pipe(v.string(), v.maxLength(MAX_REQUEST_BYTES)),
      consent: flag,
    }),
  ]),
  packs: nothing,
  deletePack: v.strictObject({ packId: text }),
  settings: v.strictObject({
    ...target,
    set: changes(CardSettings.entries),
  }),
  preferences: v.strictObject({
    set: changes({
      language: v.picklist(['system', 'en', 'zh']),
      theme: v.picklist(['system', 'light', 'dark']),
      keepWatch: v.boolean(),
    }),
  }),
  addFolder: v.strictObject({ path: text }),
  forgetFolder: v.strictObject({ path: text }),
  startPractice: nothing,
  endPractice: nothing,
  skill: v.strictObject({ ...target, present: flag }),
  // An id that was lost on the way must not turn into "everything".
  remove: v.strictObject({ id: v.exactOptional(text), restart: flag }),
  serverChoices: nothing,
  addServer: v.strictObject({
    host: v.pipe(text, v.regex(/^[^\s@/]{1,255}$/)),
    port: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535)),
    user: v.pipe(text, v.nonEmpty()),
    keyFile: v.optional(text),
    password: v.optional(text),
    keepPassword: flag,
    hostKey: v.optional(text),
  }),
  reconnect: v.strictObject({ machineId: text }),
  forgetServer: v.strictObject({ machineId: text, erase: flag }),
  startBulkInstall: v.strictObject({ installs: v.pipe(v.array(install), v.maxLength(MAX_IDS)) }),
  endBulkInstall: nothing,
};

const isMethod = (name: unknown): name is Method => typeof name === 'string' && Object.hasOwn(REQUESTS, name);

export async function dispatch(
  manager: ManagerApi & Partial<ServersApi>,
  method: unknown,
  request: unknown,
): Promise<Result<unknown>> {
  const refuse = (detail: string) => ({
    ok: false as const,
    problem: { ...advise('bad-request', { detail }), changed: false },
  });
  if (!isMethod(method) || !manager[method]) return refuse('there is no such method');
  if (Array.isArray(request)) return refuse('it is a list');
  const parsed = v.safeParse(REQUESTS[method], request, { abortEarly: true });
  if (!parsed.success)
    return refuse(
      `${v.getDotPath(parsed.issues[0])?.slice(0, 80) ?? 'it'} is missing, not allowed or too long`,
    );
  return (manager[method] as (request: unknown) => Promise<Result<unknown>>)(parsed.output);
}
