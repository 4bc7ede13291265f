import * as v from 'valibot';
import { flag, id, list, localOnly, string } from '../../common/schema';
import { Situation } from './install';
import { Operation } from './operations';

/** One OpenClaw that talks to Feishu, or a copy of the plugin that belongs to none that we know. */
export const Bot = v.pipe(
  v.object({
    /** Stable through updates of the plugin. */
    id,
    /** Absent for a bot of this computer's. */
    machineId: localOnly(string),
    machineName: localOnly(string),
    /** `default`, a profile's name, or the folder's name. */
    name: string,
    /** The part of its path that tells it from a bot of the same name, if there is one. */
    hint: v.nullable(string),
    agents: list(string),
    stateDir: v.nullable(string),
    practice: flag,
    /** The shell that a `command` for this bot is written for. */
    shell: v.picklist(['PowerShell', 'sh']),
    /** The copy that it loads; among copies in doubt, the likeliest. Null if it has none that we can patch. */
    installId: v.nullable(id),
    situation: Situation,
    /** What is being done to it, or the outcome of what was last done, for as long as that is news. */
    operation: v.nullable(Operation),
  }),
  // With no bot, the operation would pass for one of this computer's.
  v.check(({ operation }) => operation?.botId !== null),
);
export type Bot = v.InferOutput<typeof Bot>;
