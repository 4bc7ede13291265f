// Operations and their outcomes, as another machine may send them.
import * as v from 'valibot';
import type * as Api from '../../manager/api';
import {
  advice,
  amount,
  flag,
  hash,
  id,
  list,
  MADE_FIX,
  maybe,
  oneOf,
  orNull,
  problem,
  shape,
  text,
} from './parts';

const MAX_REQUEST_CHARS = 16_384;

export const step = oneOf<Api.OperationStep>()(
  ...(['identify', 'seam', 'rehearse', 'pin', 'check', 'backup', 'patch', 'verify'] as const),
  ...(['deliver', 'wait', 'restart', 'health', 'undo', 'download', 'mend'] as const),
);

export const restartBy = oneOf<NonNullable<Api.RestartOutcome['by']>>()('service', 'reload');

export const restartOutcome = shape<Api.RestartOutcome>({
  result: oneOf<Api.RestartOutcome['result']>()('healthy', 'manual', 'not-running'),
  by: maybe(restartBy),
  connection: maybe(v.picklist(['connected', 'unknown'])),
  advice: maybe(advice),
});

export const removal = shape<Api.Removal>({
  changed: flag,
  complete: flag,
  bots: list(
    shape<Api.BotRemoval>({
      botId: id,
      name: text,
      stateDir: orNull(text),
      changed: flag,
      problem: maybe(problem),
      restartNeeded: flag,
      restart: orNull(restartOutcome),
      kept: list(text),
      keptSettings: orNull(text),
      discarded: amount,
    }),
  ),
  restartNeeded: list(id),
  kept: list(text),
});

export const operation = v.pipe(
  shape<Api.Operation>({
    serial: amount,
    botId: orNull(id),
    kind: oneOf<Api.OperationKind>()(
      ...(['install', 'repair', 'rollback', 'restore', 'restart', 'adopt', 'remove', 'practice'] as const),
      ...(['fix', 'undo-fix'] as const),
    ),
    request: v.pipe(
      v.looseObject({ id: maybe(id) }),
      v.check((request) => JSON.stringify(request).length <= MAX_REQUEST_CHARS),
    ),
    plan: list(step),
    begun: list(step),
    outcome: orNull(
      shape<Api.OperationOutcome>({
        problem: maybe(problem),
        advice: maybe(advice),
        undo: maybe(v.object({ id, seen: hash, backup: text })),
        discarded: maybe(amount),
        removal: maybe(removal),
        fix: maybe(shape<Api.MadeFix>(MADE_FIX)),
      }),
    ),
  }),
  // "Try again" sends the request back, and with no id it would be carried out on this computer.
  v.check(({ botId, request }) => botId === null || 'id' in request),
);
