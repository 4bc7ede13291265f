// The payload's files in `<state>/feishu-patch/`.
import * as v from 'valibot';
import { isDismissed, STATE_FILE } from '../contract/dismissal';
import type { GateReason } from '../contract/gate-reasons';
import {
  LastAttempts,
  PATCH_REPORT_FILE,
  type CardAttempt,
  type PatchReport,
  type TurnReport,
} from '../contract/patch-report';
import { REVISION } from '../contract/revision';
import { parseSettings, SETTINGS_FILE, type CardSettings } from '../contract/settings';
import {
  APP_USAGE_FILE,
  Days,
  isAheadOfBudget,
  sumDays,
  USAGE_FILE,
  USAGE_VERSION,
  withCounts,
  type DayCounts,
} from '../contract/usage';
import { fields, numeric } from '../contract/values';
import { OpenCards } from './store-cards';
import { DataFolder } from './store-folder';
import { OwedFiles } from './store-owed';

const daysIn = (stored: unknown) => v.parse(Days, fields(stored).days);

/** With these, nobody expects a card. */
const NOT_A_MISS: GateReason[] = ['dismissed', 'muted'];

const withAttempt = (attempts: CardAttempt[], attempt: CardAttempt) => [
  ...attempts.filter(({ account }) => account !== attempt.account),
  attempt,
];

export class Store {
  readonly openCards: OpenCards;
  readonly owed: OwedFiles;
  private readonly folder: DataFolder;
  private readonly patchReport: PatchReport = {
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
    if (monthlyBudget === 0) return settings;
    const days = sumDays(daysIn(this.folder.read(USAGE_FILE)), daysIn(this.folder.read(APP_USAGE_FILE)));
    return isAheadOfBudget(days, monthlyBudget, Date.now()) ? { ...settings, pace: 'economy' } : settings;
  }

  /** Whether new turns are to be left to the plugin. */
  isDismissed(): boolean {
    return this.folder.isRemoved || isDismissed(this.folder.read(STATE_FILE), this.patchReport.loadedAt);
  }

  recordLoad(): void {
    this.folder.create();
    const earlier = v.parse(LastAttempts, fields(this.folder.read(PATCH_REPORT_FILE)).lastAttempts) ?? [];
    this.patchReport.lastAttempts = (this.patchReport.lastAttempts ?? []).reduce(withAttempt, earlier);
    this.folder.write(PATCH_REPORT_FILE, this.patchReport);
  }

  recordSkip(account: string, reason: GateReason): void {
    this.patchReport.lastSkip = { at: Date.now(), reason, account };
    this.folder.write(PATCH_REPORT_FILE, this.patchReport);
    if (!NOT_A_MISS.includes(reason)) this.recordUsage({ misses: [{ result: 'skipped', reason, count: 1 }] });
  }

  recordTurn({ account, startedAt, calls, delivery, refusal, counts }: TurnReport): void {
    const { patchReport } = this;
    const at = Date.now();
    this.recordUsage(counts);
    if (!delivery) return;
    patchReport.lastTurn = { at, calls, delivery };
    if (refusal || delivery === 'card') {
      const refused = refusal && { code: refusal.code, scopes: refusal.scopes, link: refusal.link };
      patchReport.lastAttempts = withAttempt(patchReport.lastAttempts ?? [], {
        account,
        at,
        refusal: refused,
      });
    }
    if (patchReport.lastSkip?.account === account) patchReport.lastSkip = undefined;
    this.writePatchReport(startedAt);
  }

  recordSampleClick(account: string): void {
    const at = Date.now();
    const others = this.patchReport.sampleClicks?.filter((click) => click.account !== account) ?? [];
    this.patchReport.sampleClicks = [...others, { account, at }];
    this.writePatchReport(at);
  }

  recordMissing(signals: string[]): void {
    if (String(signals) === String(this.patchReport.missing ?? [])) return;
    this.patchReport.missing = signals.length > 0 ? signals : undefined;
    this.writePatchReport();
  }

  recordUsage(counts: Partial<DayCounts>): void {
    this.folder.update(USAGE_FILE, USAGE_VERSION, (stored) => ({
      days: withCounts(daysIn(stored), counts, Date.now()),
    }));
  }

  /** A turn that finishes after a reload must not take the patch report from the payload that is in charge now. */
  private writePatchReport(turnStartedAt = 0): void {
    if (this.isInCharge(turnStartedAt)) this.folder.write(PATCH_REPORT_FILE, this.patchReport);
  }

  /** Whether no other payload has been loaded since this one was, or since it last got a turn. */
  isInCharge(turnStartedAt = 0): boolean {
    const loadedAt = numeric(fields(this.folder.read(PATCH_REPORT_FILE)).loadedAt) ?? 0;
    return loadedAt <= Math.max(turnStartedAt, this.patchReport.loadedAt);
  }
}
