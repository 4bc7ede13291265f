// The writes of a test and of a sample, as the payload's own code makes them.
import { DEFAULT_SETTINGS, type CardSettings } from '../../../patches/card/contract/settings';
import { CardSync } from '../../../patches/card/feishu/card-sync';
import {
  batchWrite,
  PARTS,
  settingsWrite,
  streamWrite,
  type Write,
} from '../../../patches/card/feishu/writes';
import { scene } from '../../../patches/card/mockup/preview';
import { advance, startTurn } from '../../../patches/card/model/turn-state';
import type { CardView } from '../../../patches/card/view/card-json';
import { layOut, type Look } from '../../../patches/card/view/layout';
import { text } from '../../common/text';
import { MAX_CALLS } from './protocol';

export interface Plan {
  created: CardView;
  /** Each with the wait before it. */
  writes: { afterMs: number; write: Write }[];
}

/** A card takes ten writes a second. */
const MIN_GAP_MS = 250;
/** A sample's other four calls create the card, send it, confirm its close and add its button. */
const FRAMES = MAX_CALLS.sample - 4;
/** The scene's figures are made up, and reach someone who has not asked for them. */
const SAMPLE_TITLE = text('A sample card (made-up content)', '示例卡片（内容为虚构）');

/** With no `buttons` the card has no Stop button, whatever the settings. */
function playScene(settings: CardSettings, buttons?: Look['buttons']) {
  const look: Look = { settings, buttons, isGroup: false, note: 'Feishu Patch Manager' };
  const header = { title: SAMPLE_TITLE[settings.language], template: 'grey' };
  const { scripts, durationMs } = scene('tools', settings.language);
  const viewAt = (now: number) => {
    const past = (scripts[0]?.events ?? []).filter(({ at }) => at <= now);
    const turn = past.reduce((state, { at, event }) => advance(state, event, at), startTurn(0));
    return layOut(turn, { ...look, header }).card;
  };
  return { viewAt, durationMs };
}

/** Each kind of write that a turn can make, ending on a closed card. */
export function testPlan(): Plan {
  const { viewAt, durationMs } = playScene(DEFAULT_SETTINGS, {
    mayStop: true,
    valueOf: () => ({ test: true }),
  });
  const [working, done] = [viewAt(durationMs / 2), viewAt(durationMs)];
  // A `confirm` is the same request as `settings`.
  const kinds: Record<Exclude<Write['kind'], 'confirm'>, Write> = {
    batch: batchWrite(working, ['status', 'panel', 'controls'], { panel: false, controls: true }),
    stream: streamWrite(done, 'content'),
    settings: settingsWrite(done),
    reopen: settingsWrite(working),
  };
  const writes = [...Object.values(kinds), batchWrite(done, [...PARTS], { panel: true, controls: true })];
  return { created: viewAt(0), writes: writes.map((write) => ({ afterMs: MIN_GAP_MS, write })) };
}

export function samplePlan(settings: CardSettings, button: Write): Plan {
  const { viewAt, durationMs } = playScene(settings);
  const plan: Plan = { created: viewAt(0), writes: [] };
  const sync = new CardSync(plan.created, () => {});
  for (let frame = 1, lastAt = 0; frame <= FRAMES; frame++) {
    const now = (durationMs * frame) / FRAMES;
    const view = viewAt(now);
    const write = sync.next(view);
    if (!write) continue;
    sync.succeeded(write, view);
    plan.writes.push({ afterMs: now - lastAt, write });
    lastAt = now;
  }
  const confirm = sync.next(viewAt(durationMs));
  if (confirm) plan.writes.push({ afterMs: MIN_GAP_MS, write: confirm });
  plan.writes.push({ afterMs: MIN_GAP_MS, write: button });
  return plan;
}
