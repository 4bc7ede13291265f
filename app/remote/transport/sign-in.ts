// Signing in to one host whose key has been verified: what to try next and, when nothing is left, why.
import type { AnyAuthMethod, BaseAgent, Prompt } from 'ssh2';
import { formatAddress } from '../../common/ssh-address';
import { advise, Failure } from '../../manager/advice';
import type { RefusalCause } from '../../manager/advice/sign-in';
import type { Advice, Secret, SecretPurpose } from '../../manager/api';
import { findIdentities, type Identities, type Identity } from './identities';
import { SecretNeeded } from './questions';
import type { Hop } from './route';

export interface Credentials {
  /** For the server itself, typed before its key was known. */
  password?: string;
  /** Of two with one purpose, the later counts. */
  secrets: Secret[];
}

export const isSamePurpose = (a: SecretPurpose, b: SecretPurpose) =>
  a.kind === b.kind && a.name === b.name && a.hostKey === b.hostKey;

const wantsNewPassword = ({ prompt }: Prompt) =>
  /\b(new|current|old)\W+(\w+ )?password|(新|当前)的?\s*密码/i.test(prompt);
const wantsPassword = ({ prompt, echo }: Prompt) =>
  !echo && /password|密码|口令/i.test(prompt) && !/one.time|\b(otp|token)\b(?!@)|动态|一次性/i.test(prompt);

export class SignIn {
  /** The secrets that the host has accepted. */
  readonly used: Secret[] = [];
  /** The attempt under way needs the agent's signature, for which it may ask its user. */
  isWaitingForAgent = false;
  private readonly passwordPurpose: SecretPurpose;
  private readonly password?: string;
  private identities?: Identities;
  /** The methods that the host takes now. */
  private methods: string[] = [];
  private readonly tried = new Set<AnyAuthMethod['type']>();
  /** The secret in the attempt that is under way. */
  private pending?: Secret;
  private isPasswordRefused = false;
  private hasOfferedKey = false;

  /** `fail` ends the sign-in, for a reason that comes up in the middle of an attempt. */
  constructor(
    private readonly hop: Hop,
    hostKey: string,
    private readonly credentials: Credentials,
    private readonly fail: (reason: Failure) => void,
  ) {
    const { user, name: host, port } = hop;
    this.passwordPurpose = { kind: 'password', name: formatAddress({ user, host, port }), hostKey };
    this.password =
      this.secretFor(this.passwordPurpose) ?? (hop.isJumpHost ? undefined : credentials.password);
  }

  /** Takes the host's answer to the last attempt, which is null at first. Rejects if nothing is left to try. */
  async next(methods: string[] | null, wasAccepted: boolean | null): Promise<AnyAuthMethod> {
    const username = this.hop.user;
    // `none` asks which methods the host takes. ssh2 does not pass on its answer to an agent's key, so that is asked again.
    if (methods === null || this.isWaitingForAgent) {
      this.isWaitingForAgent = false;
      return { type: 'none', username };
    }
    this.methods = methods;
    if (wasAccepted) this.accept();
    this.isPasswordRefused ||= this.pending?.purpose.kind === 'password';
    this.pending = undefined;

    const { password } = this;
    if (password !== undefined) {
      if (this.takeTurn('password')) return { type: 'password', username, password: this.send(password) };
      if (this.takeTurn('keyboard-interactive')) return this.byPrompts();
    }
    if (this.isPasswordRefused) throw this.refusal();
    if (methods.includes('publickey')) {
      this.identities ??= await findIdentities(this.hop, (purpose) => this.secretFor(purpose));
      const identity = this.identities.offers.shift();
      if (identity) return this.byKey(identity);
    }
    // Only its prompt says whether this method wants a password.
    if (!methods.includes('password') && this.takeTurn('keyboard-interactive')) return this.byPrompts();
    throw this.refusal();
  }

  /** The host has accepted the attempt that was under way. */
  accept(): void {
    if (this.pending) this.used.push(this.pending);
    this.pending = undefined;
  }

  /** Once the connection has ended. Some hosts refuse a password that way, and retries could lock the account. */
  unansweredPassword(): Failure | undefined {
    if (this.isPasswordRefused) return this.refusal();
    return this.pending?.purpose.kind === 'password' ? new Failure(this.refused('unanswered')) : undefined;
  }

  /** Why the host has not let us in. With `isCutOff`, it hung up after too many attempts. */
  refusal({ isCutOff = false, takesPassword = this.methods.includes('password') } = {}): Failure {
    const { hop, identities, passwordPurpose, hasOfferedKey } = this;
    if (this.isPasswordRefused || this.pending?.purpose.kind === 'password')
      return new SecretNeeded(hop, passwordPurpose, { reason: this.refused('password'), wasWrong: true });
    const takesKey = this.methods.includes('publickey');
    const locked = takesKey ? identities?.locked[0] : undefined;
    if (locked) return new SecretNeeded(hop, locked);
    const keysRefused = hasOfferedKey ? this.refused(isCutOff ? 'too-many-keys' : 'key') : undefined;
    const keyFault = takesKey ? (identities?.unusable ?? keysRefused) : undefined;
    if (takesPassword && this.password === undefined)
      return new SecretNeeded(hop, passwordPurpose, { reason: keyFault });
    if (!takesKey) return new Failure(this.refused('other-method'));
    if (this.password !== undefined && this.used.length === 0) return new Failure(this.refused('key-only'));
    return new Failure(keyFault ?? this.refused(this.used.length === 0 ? 'key-only' : 'key'));
  }

  refused(cause: RefusalCause): Advice {
    const { name, isJumpHost, user } = this.hop;
    return advise('sign-in-refused', { cause, name, isJumpHost, user });
  }

  private secretFor(purpose: SecretPurpose): string | undefined {
    return this.credentials.secrets.findLast((secret) => isSamePurpose(secret.purpose, purpose))?.value;
  }

  /** True once, if the host takes that method. */
  private takeTurn(method: AnyAuthMethod['type']): boolean {
    if (!this.methods.includes(method) || this.tried.has(method)) return false;
    this.tried.add(method);
    return true;
  }

  private send(password: string): string {
    this.pending = { purpose: this.passwordPurpose, value: password };
    return password;
  }

  /** The password answers one prompt, and only one that asks for it. */
  private byPrompts(): AnyAuthMethod {
    return {
      type: 'keyboard-interactive',
      username: this.hop.user,
      prompt: (_name, _instructions, _language, prompts, finish) => {
        if (prompts.some(wantsNewPassword)) return this.fail(new Failure(this.refused('expired')));
        if (prompts.length > 1 || !prompts.every(wantsPassword))
          return this.fail(
            this.isPasswordRefused ? this.refusal() : new Failure(this.refused('other-method')),
          );
        if (this.password === undefined || this.pending)
          return this.fail(this.refusal({ takesPassword: true }));
        finish([this.send(this.password)]);
      },
    };
  }

  private async byKey(identity: Identity): Promise<AnyAuthMethod> {
    const username = this.hop.user;
    this.hasOfferedKey = true;
    if (identity.kind === 'file') {
      this.pending = identity.passphrase;
      return { type: 'publickey', username, key: identity.key };
    }
    // ssh2 offers a public key only through an agent, and then offers all of that agent's. This one has a single key.
    const sign: BaseAgent['sign'] = (...args: unknown[]) => {
      if (identity.kind === 'locked') return this.fail(new SecretNeeded(this.hop, identity.purpose));
      this.isWaitingForAgent = true;
      identity.agent.sign(...(args as Parameters<BaseAgent['sign']>));
    };
    const getIdentities: BaseAgent['getIdentities'] = (done) => done(undefined, [identity.key]);
    const { default: ssh2 } = await import('ssh2');
    const agent = Object.assign(Object.create(ssh2.BaseAgent.prototype) as BaseAgent, {
      getIdentities,
      sign,
    });
    return { type: 'agent', username, agent };
  }
}
