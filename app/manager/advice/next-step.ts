// What a piece of advice can offer: an action for the user, or a fix that the app makes.
import * as v from 'valibot';
import { amount, list, string, whenRemote, words } from '../../common/schema';
import { EditSchema } from '../../openclaw/config-edit';

/** These act on this computer's folders. */
const LOCAL_ACTIONS = ['add-folder', 'forget-folder', 'show-folder'] as const;

/** Something that the user can do. The window makes it a button, the CLI a command. */
export const Action = whenRemote(
  v.picklist([
    ...(['install', 'update', 'repair', 'restart', 'adopt', 'rollback', 'backups', 'settings'] as const),
    ...(['test-feishu', 'rescan', 'retry', 'consent', 'copy-command', 'copy-report', 'none'] as const),
    ...LOCAL_ACTIONS,
  ]),
  (action, { machineId }) =>
    machineId !== null && LOCAL_ACTIONS.some((local) => local === action) ? 'rescan' : action,
);
export type Action = v.InferOutput<typeof Action>;

const accesses = list(v.object({ path: string, mode: amount, uid: amount }));

export const FixChange = v.variant('kind', [
  v.object({ kind: v.literal('configure'), edit: EditSchema }),
  v.object({ kind: v.literal('access'), wrong: accesses, right: accesses }),
  v.object({ kind: v.literal('reinstall'), version: v.nullable(string) }),
  v.object({ kind: v.literal('start') }),
]);
export type FixChange = v.InferOutput<typeof FixChange>;

export const Fix = v.object({
  /** Names it in a call. The caller never supplies a key, a value or a path. */
  id: string,
  /** For its button. */
  label: words,
  /** What will change, in plain words. */
  effect: words,
  /** How it widens access, undoes someone's choice or loses something. With one, it needs `consent`. */
  caution: v.optional(words),
  change: FixChange,
});
export type Fix = v.InferOutput<typeof Fix>;
