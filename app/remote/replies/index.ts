// What another machine may answer to each call, and announce. Nothing of its reaches the app any other way.
import * as v from 'valibot';
import { CardSettings } from '../../../patches/card/contract/settings';
import { DayCounts } from '../../../patches/card/contract/usage';
import type * as Api from '../../manager/api';
import { operation, removal, restartOutcome, step } from './operations';
import * as is from './parts';
import { connection, install, scan } from './status';

export { parseFrom, type Schema } from './parts';

const { amount, flag, hash, id, list, maybe, oneOf, orNull, shape, text, time } = is;

type ValueOf<M extends Api.Method> = Extract<Api.ReplyOf<M>, { ok: true }>['value'];

const fixed = shape<Api.FixOutcome>({ ...is.MADE_FIX, advice: maybe(is.advice) });

const written = shape<Api.WriteOutcome>({
  changed: flag,
  dryRun: flag,
  before: hash,
  after: hash,
  backup: orNull(text),
  pruned: list(text),
  discarded: amount,
  restart: orNull(restartOutcome),
  install,
});

const pack = shape<Api.Pack>({
  id: text,
  name: text,
  origin: text,
  versions: list(text),
  importedAt: orNull(time),
});

const day = v.pipe(v.string(), v.isoDate());
const days = list(v.object({ day, ...DayCounts.entries }));

const person = shape<Api.Person>({ account: text, openId: text, name: orNull(text) });

const sampleButton = shape<Api.SampleButton>({
  account: text,
  sentAt: time,
  guide: v.object({ title: is.words, steps: list(is.words), link: is.consoleLink }),
});

const feishuTest = shape<Api.FeishuTest>({
  passed: flag,
  calls: amount,
  accounts: list(v.object({ account: text, appId: orNull(text), passed: flag, calls: amount })),
  findings: list(is.finding),
  button: maybe(sampleButton),
  report: text,
});

/** Null for a call that is about this computer, and is never sent to another. */
export const REPLIES: { [M in keyof Api.ManagerApi]: is.Schema<ValueOf<M>> | null } = {
  scan,
  // A diff is as long as a line may be.
  preview: shape<Api.Preview>({
    diff: v.string(),
    heading: text,
    before: hash,
    after: hash,
    added: amount,
    removed: amount,
  }),
  install: written,
  rollback: written,
  repair: written,
  restart: restartOutcome,
  controlOperation: v.object({}),
  backups: list(
    shape<Api.Backup>({
      name: text,
      at: time,
      size: amount,
      sha256: text,
      kind: oneOf<Api.Backup['kind']>()('original', 'current-patch', 'earlier-patch', 'other', 'damaged'),
      version: orNull(text),
    }),
  ),
  activity: list(
    shape<Api.Activity>({
      at: time,
      action: text,
      bundle: orNull(text),
      before: orNull(text),
      after: orNull(text),
      fix: maybe(text),
      discarded: maybe(amount),
      outcome: text,
    }),
  ),
  doctor: shape<Api.Diagnosis>({ connection, findings: list(is.finding), report: text }),
  adopt: shape<Api.Adoption>({
    changed: flag,
    identity: oneOf<Api.Adoption['identity']>()('release', 'differs', 'not-compared'),
    report: text,
    install,
  }),
  importPack: pack,
  packs: list(pack),
  deletePack: list(pack),
  settings: CardSettings,
  skill: shape<ValueOf<'skill'>>({ changed: flag, present: flag, path: text }),
  remove: removal,
  fix: fixed,
  undoFix: fixed,
  madeFixes: list(shape<Api.MadeFix>(is.MADE_FIX)),
  usage: shape<Api.Usage>({
    today: day,
    month: days,
    earlier: days,
    total: DayCounts,
    budget: amount,
    freeQuota: amount,
    projectedCalls: amount,
    runsOutOn: orNull(day),
    isAheadOfBudget: flag,
  }),
  feishuCosts: shape<Api.FeishuCosts>({ accounts: list(text), test: amount, sample: amount }),
  runFeishuTest: feishuTest,
  sendSample: feishuTest,
  people: list(person),
  keepOn: shape<Api.KeepOn>({
    changed: flag,
    on: flag,
    scheduler: orNull(is.word<NonNullable<Api.KeepOn['scheduler']>>()),
    everyMinutes: amount,
    lastRunAt: orNull(time),
    tell: orNull(person),
    lastMessage: orNull(v.object({ at: time, delivered: flag })),
  }),

  preferences: null,
  addFolder: null,
  forgetFolder: null,
  startPractice: null,
  endPractice: null,
};

export const resultOf = <T>(value: is.Schema<T>): is.Schema<Api.Result<T>> =>
  v.variant('ok', [
    v.object({ ok: v.literal(true), value }),
    v.object({ ok: v.literal(false), problem: is.problem }),
  ]);

export const event: is.Schema<Api.ManagerEvent> = v.variant('type', [
  v.object({ type: v.literal('operation'), operation }),
  v.object({ type: v.literal('step'), id: orNull(id), step }),
  v.object({ type: v.literal('changed'), bots: maybe(list(id)) }),
]);
