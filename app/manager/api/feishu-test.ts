// Trying the card on the real Feishu.
import type { Finding, Text } from './advice';
import type { Target } from './operations';

export type { Person } from '../../compat/feishu-test/protocol';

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

/** The test button that a sample ends with. A click on it shows among the install's `sampleClicks`. */
export interface SampleButton {
  /** As `sampleClicks` names it. */
  account: string;
  /** By the clock of the bot's machine, as a click's time is. */
  sentAt: number;
  /** What to do in Feishu's console if the click fails. */
  guide: { title: Text; steps: Text[]; link?: string };
}

/** How a test or a sample went. What Feishu refuses is a finding here, and no failure of the call. */
export interface FeishuTest {
  /** No finding is an error. */
  passed: boolean;
  /** The calls that were made, of the kinds that the quota counts. */
  calls: number;
  accounts: { account: string; appId: string | null; passed: boolean; calls: number }[];
  findings: Finding[];
  /** Set for a sample that has played to its end. */
  button?: SampleButton;
  /** Safe to paste: holds no secret. */
  report: string;
}
