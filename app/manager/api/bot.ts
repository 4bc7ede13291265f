import * as v from 'valibot';
import { flag, id, list, localOnly, path, string } from '../../common/schema';
import { RestartBy, Situation } from './install';
import { Operation } from './operations';

/** What is true of a bot, whichever copy of the plugin it loads. */
export const BotFacts = v.object({
  /** Stable through updates of the plugin. */
  id,
  /** `default`, a profile's name, or the folder's name. */
  name: string,
  agents: list(string),
  /** Null for a copy that belongs to no state dir that we know. */
  stateDir: v.nullable(path),
  /** The account of the system that it runs as, where it runs. */
  account: v.nullable(string),
  practice: flag,
  /** OpenClaw's version, if its files tell. */
  hostVersion: v.nullable(string),
  /** Card settings have been saved for it. */
  hasSettings: flag,
  /** OpenClaw is set to post each tool call to the chat, where there is no card. */
  verbose: flag,
  /** How a restart from here would go, by the files. Null: it has to be done by hand. */
  restartBy: v.nullable(RestartBy),
});
export type BotFacts = v.InferOutput<typeof BotFacts>;

/** One OpenClaw that talks to Feishu, or a copy of the plugin that belongs to none that we know. */
export const Bot = v.pipe(
  v.object({
    ...BotFacts.entries,
    /** Absent for a bot of this computer's. */
    machineId: localOnly(string),
    machineName: localOnly(string),
    /** The part of its path that tells it from a bot of the same name, if there is one. */
    hint: v.nullable(string),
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
