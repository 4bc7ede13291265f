// Signing in to a server.
import * as v from 'valibot';
import { argument, flag, list, option, string } from '../../common/schema';
import { isHost, isPort, isUser } from '../../common/ssh-address';
import { Problem } from '../advice/problem';

const MAX_SECRETS = 32;

/** As it would be given to `ssh`. `host` may be a name from the SSH config, which then supplies what is left out. */
export const ServerAddress = v.object({
  host: v.pipe(argument, v.check(isHost)),
  port: v.optional(v.pipe(v.number(), v.check(isPort))),
  user: v.optional(v.pipe(argument, v.check(isUser))),
  /** Offered before any other key. */
  keyFile: v.optional(argument),
});
export type ServerAddress = v.InferOutput<typeof ServerAddress>;

/** What a secret was asked for. It is used for nothing else. */
export const SecretPurpose = v.object({
  kind: v.picklist(['password', 'passphrase']),
  /** The account, or the key file. */
  name: argument,
  /** For a password: the fingerprint of the one host that may be sent it. */
  hostKey: v.optional(argument),
});
export type SecretPurpose = v.InferOutput<typeof SecretPurpose>;

/** An empty passphrase means to go on without that key. */
export const Secret = v.object({ purpose: SecretPurpose, value: argument });
export type Secret = v.InferOutput<typeof Secret>;

export const ServerRequest = v.strictObject({
  ...ServerAddress.entries,
  /** Of the account on the server itself. No jump host is sent it. */
  password: v.optional(argument),
  /** The answers to the questions so far. */
  secrets: v.optional(list(Secret, MAX_SECRETS)),
  /** Keeps the secrets in the system's keychain. Otherwise they are held in memory, until the app quits. */
  keepPassword: option,
  /** The fingerprint that the user has agreed to, of the server or of a jump host. */
  hostKey: v.optional(argument),
  /** The remembered fingerprint that `hostKey` is to replace. Without it, `hostKey` counts only for a new host. */
  replacesHostKey: v.optional(argument),
});
export type ServerRequest = v.InferOutput<typeof ServerRequest>;

export const ServerChoices = v.object({
  /** The names in `~/.ssh/config` and in the files that it includes. */
  hosts: list(string),
  canKeepPassword: flag,
});
export type ServerChoices = v.InferOutput<typeof ServerChoices>;

export const HostKeyQuestion = v.object({
  /** The machine that shows the key. */
  name: string,
  isJumpHost: flag,
  hostKey: string,
  /** The key that it showed before, if it is not new to us. */
  replacesHostKey: v.optional(string),
});
export type HostKeyQuestion = v.InferOutput<typeof HostKeyQuestion>;

export const SecretQuestion = v.object({
  purpose: SecretPurpose,
  /** Why it is asked for. */
  problem: Problem,
  /** One was given, and did not work. */
  wasWrong: flag,
});
export type SecretQuestion = v.InferOutput<typeof SecretQuestion>;

/** What the user must answer before the sign-in can go on. */
export const SignInQuestion = v.union([HostKeyQuestion, SecretQuestion]);
export type SignInQuestion = v.InferOutput<typeof SignInQuestion>;
