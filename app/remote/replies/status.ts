// What a scan finds, as another machine may send it.
import * as v from 'valibot';
import type * as Api from '../../manager/api';
import { operation, restartBy } from './operations';
import * as is from './parts';

const { amount, flag, hash, id, list, oneOf, orNull, shape, text, time } = is;

const situation = shape<Api.Situation>({
  kind: oneOf<Api.SituationKind>()(
    ...(['other-plugin', 'no-plugin', 'unused', 'locked', 'read-only', 'off', 'unchecked', 'lost'] as const),
    ...(['lost-pack', 'edited', 'outdated', 'stranded', 'restart-to-stop', 'restart-to-start'] as const),
    ...(['on', 'untried', 'hindered', 'unconfirmed', 'cannot-tell', 'stopped'] as const),
    ...(['on-pack', 'on-practice'] as const),
  ),
  action: is.action,
  others: list(is.action),
  findings: list(is.finding),
});

export const connection = oneOf<Api.ConnectionState>()('connected', 'disconnected', 'unknown');

type Turn = NonNullable<Api.Install['lastTurn']>;

export const install = shape<Api.Install>({
  id,
  botId: id,
  stateDir: orNull(text),
  profile: text,
  agents: list(text),
  pluginRoot: text,
  bundle: text,
  version: text,
  sha256: hash,
  expected: orNull(v.object({ pristine: text, patched: text })),
  status: oneOf<Api.BundleStatus>()('pristine', 'patched', 'outdated', 'unknown'),
  patch: orNull(
    v.variant('by', [
      v.object({ by: v.literal('us'), revision: amount }),
      v.object({ by: v.literal('shell-installer') }),
      v.object({ by: v.literal('pack'), packId: text, name: text }),
    ]),
  ),
  support: orNull(oneOf<NonNullable<Api.Install['support']>>()('tested', 'checked-here')),
  published: flag,
  packs: list(v.object({ id: text, name: text })),
  active: orNull(flag),
  inactiveReason: orNull(oneOf<NonNullable<Api.Install['inactiveReason']>>()('retired', 'shadowed')),
  lost: flag,
  firstInstall: flag,
  gateway: oneOf<Api.GatewayState>()('live', 'restart-needed', 'running', 'not-running', 'unknown'),
  hostVersion: orNull(text),
  testedTogether: flag,
  hasSettings: flag,
  verbose: flag,
  connection,
  restartBy: orNull(restartBy),
  runningRevision: orNull(amount),
  lastTurn: orNull(
    shape<Turn>({
      at: time,
      calls: amount,
      delivery: oneOf<Turn['delivery']>()('card', 'fallback', 'failed'),
    }),
  ),
  sampleClicks: orNull(list(v.object({ account: text, at: time }))),
  writable: flag,
  locked: flag,
  canRollBack: flag,
  practice: flag,
  situation,
  next: is.action,
});

const bot = shape<Omit<Api.Bot, 'machineId' | 'machineName'>>({
  id,
  name: text,
  hint: orNull(text),
  agents: list(text),
  stateDir: orNull(text),
  practice: flag,
  shell: v.picklist(['PowerShell', 'sh']),
  installId: orNull(id),
  situation,
  operation: orNull(operation),
});

type Place = Api.Scan['searched'][number];

export const scan = v.pipe(
  shape<Omit<Api.Scan, 'machines' | 'bulkInstall'>>({
    bots: list(bot),
    installs: list(install),
    operation: orNull(operation),
    searched: list(
      shape<Place>({
        path: text,
        source: is.word<Api.SearchSource>(),
        outcome: oneOf<Place['outcome']>()('found', 'no-plugin', 'missing', 'unreadable'),
      }),
    ),
    lookAlikes: list(v.object({ packageName: text, version: text, path: text, why: is.words })),
    warnings: list(is.advice),
  }),
  v.check(({ bots }) => bots.every((found) => found.operation?.botId !== null)),
);
