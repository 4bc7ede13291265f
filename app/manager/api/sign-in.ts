// Signing in to a server.
import * as v from 'valibot';
import { argument, flag, list, option, string } from '../../common/schema';

export const ServerAddress = v.object({
  host: v.pipe(argument, v.regex(/^[^\s@/]{1,255}$/)),
  port: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65_535)),
  user: v.pipe(argument, v.nonEmpty()),
  /** With neither this nor a password, the agent and the usual key files are tried. */
  keyFile: v.optional(argument),
});
export type ServerAddress = v.InferOutput<typeof ServerAddress>;

export const ServerRequest = v.strictObject({
  ...ServerAddress.entries,
  /** The account's password, or with `keyFile` that key's passphrase. */
  password: v.optional(argument),
  /** In the system's keychain. Otherwise it is held in memory, until the app quits. */
  keepPassword: option,
  /** The fingerprint that the user has agreed to, for a host that is new to us. */
  hostKey: v.optional(argument),
});
export type ServerRequest = v.InferOutput<typeof ServerRequest>;

export const ServerChoices = v.object({
  /** From `~/.ssh/config`. */
  hosts: list(v.object({ alias: string, ...ServerAddress.entries })),
  canKeepPassword: flag,
});
export type ServerChoices = v.InferOutput<typeof ServerChoices>;

/** What the user must answer before the sign-in can go on. */
export const SignInQuestion = v.object({ hostKey: string });
export type SignInQuestion = v.InferOutput<typeof SignInQuestion>;
