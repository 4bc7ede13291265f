// What a manager announces.
import * as v from 'valibot';
import { id, list } from '../../common/schema';
import { Operation, OperationStep } from './operations';

export const ManagerEvent = v.variant('type', [
  // An operation began, took a step or ended.
  v.object({ type: v.literal('operation'), operation: Operation }),
  // The step alone, with the id that the call named.
  v.object({ type: v.literal('step'), id: v.nullable(id), step: OperationStep }),
  // Something has changed: scan again, with these `bots`.
  v.object({ type: v.literal('changed'), bots: v.optional(list(id)) }),
  // The manager's container is to be restarted, and another manager then finishes this operation.
  v.object({ type: v.literal('handed-over'), operation: Operation }),
  // "Remove everything" has deleted the app's own data on this machine.
  v.object({ type: v.literal('erased') }),
]);
export type ManagerEvent = v.InferOutput<typeof ManagerEvent>;
