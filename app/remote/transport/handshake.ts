// One host of a route, from dialling to being signed in. No credential is sent before its key has been verified.
import { createHash } from 'node:crypto';
import type { Duplex } from 'node:stream';
import type { AuthHandlerMiddleware, Client } from 'ssh2';
import { digText, errorMessage } from '../../common/read';
import { Failure } from '../../manager/advice';
import type { UnreachableCause } from '../../manager/advice/sign-in';
import type { Secret } from '../../manager/api';
import type { Platform } from '../../openclaw/platform';
import { causeOf, dial, unreachable, type Jump } from './dial';
import { UntrustedHostKey } from './questions';
import type { Hop } from './route';
import { SignIn, type Credentials } from './sign-in';

/** An agent may wait for its user to allow the key. */
const SIGN_IN_WITHIN_MS = 60_000;
/** The third interval with no answer ends the connection. */
const KEEP_ALIVE = { keepaliveInterval: 15_000, keepaliveCountMax: 2 };
const MAX_GREETING_CHARS = 8_192;
/** What OpenSSH says in place of its version, when it turns a connection away. */
const TURNED_AWAY = /^(Exceeded MaxStartups|Not allowed at this time)/;

export interface Trust extends Credentials {
  /** The fingerprint that this host must show, or undefined if it is new. */
  expectedKey(hop: Hop, shown: string): string | undefined;
}

export interface Entered extends Jump {
  stream: Duplex;
  hostKey: string;
  /** Those that it took. */
  secrets: Secret[];
}

/** As `ssh-keygen -l` prints it. */
const fingerprintOf = (key: Buffer) =>
  `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;

export async function enter(
  hop: Hop,
  via: Jump | undefined,
  trust: Trust,
  platform: Platform,
  signal?: AbortSignal,
): Promise<Entered> {
  // Aborted with the first reason to give up.
  const attempt = new AbortController();
  const fail = (reason: unknown) => attempt.abort(reason);
  const failed = new Promise<never>((_, reject) => {
    attempt.signal.addEventListener('abort', () => reject(attempt.signal.reason as Error));
  });
  let stream: Duplex | undefined;
  let greeting = '';
  let signIn: SignIn | undefined;
  let hostKey = '';

  function failFor(cause: UnreachableCause, error?: unknown): void {
    const isOtherService = greeting !== '' && !/^SSH-/m.test(greeting) && !TURNED_AWAY.test(greeting);
    if (signIn?.isWaitingForAgent) fail(unreachable(hop, via, 'agent'));
    else
      fail(signIn?.unansweredPassword() ?? unreachable(hop, via, isOtherService ? 'not-ssh' : cause, error));
  }

  function onError(error: unknown): void {
    // If the agent does not sign, the other keys are still tried.
    if (digText(error, 'level') === 'agent') return;
    if (error instanceof Failure) fail(error);
    else if (signIn && /too many auth/i.test(errorMessage(error))) fail(signIn.refusal({ isCutOff: true }));
    else failFor(causeOf(error), error);
  }

  /** Release 1.0 kept a key under its address, not its HostKeyAlias. Behind a proxy, that may be another host's. */
  function expectedKey(shown: string): string | undefined {
    const expected = trust.expectedKey(hop, shown);
    if (expected !== undefined || via || hop.proxyCommand !== undefined) return expected;
    return trust.expectedKey({ ...hop, knownAs: { host: hop.host, port: hop.port } }, shown);
  }

  function hostVerifier(key: Buffer): boolean {
    const shown = fingerprintOf(key);
    // A host shows its key again each time the session's keys are renewed.
    if (signIn) return shown === hostKey;
    const expected = expectedKey(shown);
    if (shown !== expected) {
      fail(new UntrustedHostKey(hop, shown, expected));
      return false;
    }
    hostKey = shown;
    signIn = new SignIn(hop, hostKey, trust, fail);
    clearTimeout(timer);
    timer = setTimeout(() => failFor('other', 'signing in took too long'), SIGN_IN_WITHIN_MS);
    return true;
  }

  const authHandler: AuthHandlerMiddleware = (methods, wasAccepted, proceed) => {
    signIn
      ?.next(methods, wasAccepted)
      .then((method) => attempt.signal.aborted || proceed(method))
      .catch(onError);
  };

  async function handshake(): Promise<Entered> {
    const sock = await dial(hop, via, platform, attempt.signal);
    stream = sock.on('error', onError).on('close', () => failFor('closed'));
    // Loaded only once a server answers, because loading it is slow.
    const { default: ssh2 } = await import('ssh2');
    if (attempt.signal.aborted) sock.destroy();
    attempt.signal.throwIfAborted();
    const client: Client = new ssh2.Client();
    client.on('error', onError).on('end', () => failFor('closed'));
    client.on('change password', () => signIn && fail(new Failure(signIn.refused('expired'))));
    const ready = new Promise<void>((resolve) => client.on('ready', resolve));
    client.connect({ sock, username: hop.user, hostVerifier, authHandler, readyTimeout: 0, ...KEEP_ALIVE });
    sock.prependListener('data', (chunk: Buffer) => {
      if (greeting.length < MAX_GREETING_CHARS) greeting += chunk.toString('latin1');
    });
    await ready;
    signIn?.accept();
    return { hop, client, stream: sock, hostKey, secrets: signIn?.used ?? [] };
  }

  const cancel = () => fail(signal?.reason);
  let timer = setTimeout(() => failFor('timeout'), hop.answerWithinMs);
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  try {
    return await Promise.race([failed, handshake().catch((error: unknown) => (onError(error), failed))]);
  } catch (error) {
    stream?.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}
