// Trying the card on the real Feishu.
import type { Finding } from './advice';
import type { Target } from './operations';

export type { Person } from '../../compat/trial/protocol';

/** With no `account`, every Feishu account of the bot that is switched on. */
export interface AccountTarget extends Target {
  account?: string;
}

/** The most calls that each will take of Feishu's monthly quota, unless one has to be repeated. */
export interface FeishuCosts {
  accounts: string[];
  /** For all of `accounts`. */
  test: number;
  sample: number;
}

/** How a test or a sample went. What Feishu refuses is a finding here, and no failure of the call. */
export interface FeishuTest {
  /** No finding is an error. */
  passed: boolean;
  /** The calls that were made, of the kinds that the quota counts. */
  calls: number;
  accounts: { account: string; appId: string | null; passed: boolean; calls: number }[];
  findings: Finding[];
  /** Safe to paste: holds no secret. */
  report: string;
}
