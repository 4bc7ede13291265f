// The failures of a sign-in that the user can answer.
import { advise, Failure } from '../../manager/advice';
import type { Advice, HostKeyQuestion, SecretPurpose, SecretQuestion } from '../../manager/api';
import type { Hop } from './route';

export class UntrustedHostKey extends Failure {
  readonly question: HostKeyQuestion;

  /** `expected` is undefined for a host that is new. */
  constructor(
    readonly hop: Hop,
    hostKey: string,
    expected?: string,
  ) {
    const { name, isJumpHost } = hop;
    super(
      expected === undefined
        ? advise('new-host-key', { name, isJumpHost, hostKey })
        : advise('changed-host-key', { name, isJumpHost, hostKey, expected }),
    );
    this.question = { name, isJumpHost, hostKey, replacesHostKey: expected };
  }
}

export class SecretNeeded extends Failure {
  readonly question: SecretQuestion;

  /** `reason` is what went wrong, if it is more than that the secret is missing. */
  constructor(
    readonly hop: Hop,
    purpose: SecretPurpose,
    {
      reason = advise('password-needed', purpose),
      wasWrong = false,
    }: { reason?: Advice; wasWrong?: boolean } = {},
  ) {
    super(reason);
    this.question = { purpose, problem: this.problem, wasWrong };
  }
}
