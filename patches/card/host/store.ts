// The payload's files in `<state>/feishu-patch/`.
import * as v from 'valibot';
import { isDismissed, STATE_FILE } from '../contract/dismissal';
import type { GateReason } from '../contract/gate-reasons';
import {
  LastAttempts,
  PROOF_FILE,
  type CardAttempt,
  type ProofOfLife,
  type TurnReport,
} from '../contract/proof';
import { REVISION } from '../contract/revision';
import { parseSettings, SETTINGS_FILE, type CardSettings } from '../contract/settings';
import {
  isAheadOfBudget,
  USAGE_FILE,
  USAGE_VERSION,
  UsageFile,
  withCounts,
  type DayCounts,
} from '../contract/usage';
import { fields, numeric } from '../contract/values';
import { OpenCards } from './store-cards';
import { DataFolder } from './store-folder';
import { OwedFiles } from './store-owed';

const usageIn = (stored: unknown) => v.parse(UsageFile, { ...fields(stored) });

const withAttempt = (attempts: CardAttempt[], attempt: CardAttempt) => [
  ...attempts.filter(({ account }) => account !== attempt.account),
  attempt,
];

export class Store {
  readonly openCards: OpenCards;
  readonly owed: OwedFiles;
  private readonly folder: DataFolder;
  private readonly proof: ProofOfLife = {
    version: 1,
    revision: REVISION,
    pid: process.pid,
    loadedAt: Date.now(),
    lastAttempts: [],
    sampleClicks: [],
  };

  /** `stateDir` throws while the plugin has no runtime. */
  constructor(stateDir: () => string) {
    this.folder = new DataFolder(stateDir);
    this.openCards = new OpenCards(this.folder);
    this.owed = new OwedFiles(this.folder, () => this.isInCharge());
  }

  /** As they hold for a turn that starts now: the budget may set the pace. */
  settings(): CardSettings {
    const settings = parseSettings(this.folder.read(SETTINGS_FILE));
    const { monthlyBudget } = settings;
    const isAhead =
      monthlyBudget > 0 && isAheadOfBudget(usageIn(this.folder.read(USAGE_FILE)), monthlyBudget, Date.now());
    return isAhead ? { ...settings, pace: 'economy' } : settings;
  }

  /** Whether new turns are to be left to the plugin. */
  isDismissed(): boolean {
    return this.folder.isRemoved || isDismissed(this.folder.read(STATE_FILE), this.proof.loadedAt);
  }

  recordLoad(): void {
    this.folder.create();
    const earlier = v.parse(LastAttempts, fields(this.folder.read(PROOF_FILE)).lastAttempts) ?? [];
    this.proof.lastAttempts = (this.proof.lastAttempts ?? []).reduce(withAttempt, earlier);
    this.folder.write(PROOF_FILE, this.proof);
  }

  recordSkip(account: string, reason: GateReason): void {
    this.proof.lastSkip = { at: Date.now(), reason, account };
    this.folder.write(PROOF_FILE, this.proof);
  }

  recordTurn({ account, startedAt, calls, delivery, refusal, counts }: TurnReport): void {
    const { proof } = this;
    const at = Date.now();
    this.recordUsage(counts);
    if (!delivery) return;
    proof.lastTurn = { at, calls, delivery };
    if (refusal || delivery === 'card') {
      const refused = refusal && { code: refusal.code, scopes: refusal.scopes, link: refusal.link };
      proof.lastAttempts = withAttempt(proof.lastAttempts ?? [], { account, at, refusal: refused });
    }
    if (proof.lastSkip?.account === account) proof.lastSkip = undefined;
    this.writeProof(startedAt);
  }

  recordSampleClick(account: string): void {
    const at = Date.now();
    const others = this.proof.sampleClicks?.filter((click) => click.account !== account) ?? [];
    this.proof.sampleClicks = [...others, { account, at }];
    this.writeProof(at);
  }

  recordMissing(signals: string[]): void {
    if (String(signals) === String(this.proof.missing ?? [])) return;
    this.proof.missing = signals.length > 0 ? signals : undefined;
    this.writeProof();
  }

  recordUsage(counts: DayCounts): void {
    this.folder.update(USAGE_FILE, USAGE_VERSION, (stored) => ({
      days: withCounts(usageIn(stored), counts, Date.now()),
    }));
  }

  /** A turn that finishes after a reload must not take the proof from the payload that is in charge now. */
  private writeProof(turnStartedAt = 0): void {
    if (this.isInCharge(turnStartedAt)) this.folder.write(PROOF_FILE, this.proof);
  }

  /** Whether no other payload has been loaded since this one was, or since it last got a turn. */
  isInCharge(turnStartedAt = 0): boolean {
    const loadedAt = numeric(fields(this.folder.read(PROOF_FILE)).loadedAt) ?? 0;
    return loadedAt <= Math.max(turnStartedAt, this.proof.loadedAt);
  }
}
