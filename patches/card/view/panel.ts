// The body of the process panel.
import { escapeText } from './escape';
import { exchangeRows } from './exchanges';
import { keepStart, wireBytes } from '../model/text';
import { describeTool, TOOL_GROUPS } from '../model/tool-catalog';
import { processOf, type Note, type ProcessEntry } from '../model/disclosure';
import type { Call, Turn } from '../model/turn-state';
import { checklist, planPosition } from './plan';
import { taskProgress } from './status';
import { taskRows } from './tasks';
import { duration, type CardWords } from './words';

/** The most that the panel may take of a card. The answer has the rest. */
export const PANEL_BYTES = 7000;

export interface PanelStyle {
  words: CardWords;
  /** Whether targets and output are shown, or tool names alone. */
  detail: boolean;
  timeline: boolean;
}

const SLOW_MS = 2000;
const PLAN_STEPS = 12;

const labelOf = ({ name }: Call, words: CardWords) => describeTool(name).label[words.language];

function callRow(call: Call, count: number, withIcon: boolean, { words, detail }: PanelStyle): string {
  const { icon, isIconic } = describeTool(call.name);
  const label = labelOf(call, words);
  const target = detail ? call.target : '';
  const title = !isIconic && withIcon && target ? `${label} ${target}` : target || label;
  const took = (call.endedAt ?? call.at) - call.at;
  const { exitCode, line } = (detail && call.failure) || {};
  const reason = [exitCode ? `exit ${exitCode}` : '', escapeText(line ?? '')].filter(Boolean).join(': ');
  return [
    call.failure && '✗',
    withIcon && icon,
    escapeText(title),
    count > 1 && `×${count}`,
    count === 1 && took >= SLOW_MS && `· ${duration(took)}`,
    reason && `— ${reason}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Calls with one key would read the same, and share a row. */
const rowKey = (call: Call, { words, detail }: PanelStyle) =>
  JSON.stringify([labelOf(call, words), detail ? [call.target, call.failure] : Boolean(call.failure)]);

const noteRow = (note: Note) => `💬 ${escapeText(note.text)}`;
const section = (title: string, rows: string[]) =>
  [`**${title}**`, ...rows.map((row) => `- ${row}`)].join('\n');

function tally<Key>(calls: Call[], keyOf: (call: Call) => Key): [Call, ...Call[]][] {
  const alike = new Map<Key, [Call, ...Call[]]>();
  for (const call of calls)
    alike.set(keyOf(call), [...(alike.get(keyOf(call)) ?? []), call] as [Call, ...Call[]]);
  return [...alike.values()];
}

function groupSection(title: string, calls: Call[], style: PanelStyle): string {
  const { words, detail } = style;
  const kinds = tally(calls, (call) => labelOf(call, words));
  const labels = kinds.map(([call]) => escapeText(labelOf(call, words)));
  // With nothing to say of each call, a row would only repeat the title.
  if (!detail || calls.every(({ target, failure }) => !target && !failure)) {
    const counts = kinds.map((alike, index) => {
      const failed = alike.filter(({ failure }) => failure).length;
      return `${labels[index]} ×${alike.length}${words.failures(failed)}`;
    });
    return [`**${title}**`, ...counts].join(' · ');
  }
  const isMixed = kinds.length > 1;
  const rows = tally(calls, (call) => rowKey(call, style)).map((alike) =>
    callRow(alike[0], alike.length, isMixed, style),
  );
  return section(isMixed ? title : `${title} · ${labels[0]}`, rows);
}

function grouped(entries: readonly ProcessEntry[], style: PanelStyle): string[] {
  const { words } = style;
  const calls = entries.filter((entry) => entry.kind === 'call');
  const sections = TOOL_GROUPS.flatMap((group) => {
    const members = calls.filter(({ name }) => describeTool(name).group === group);
    return members.length > 0 ? groupSection(words.groups[group], members, style) : [];
  });
  const notes = entries.filter((entry) => entry.kind === 'note');
  return notes.length > 0 ? [...sections, section(words.groups.notes, notes.map(noteRow))] : sections;
}

function timeline(entries: readonly ProcessEntry[], startedAt: number, style: PanelStyle): string[] {
  const runs: { entry: ProcessEntry; key?: string; count: number }[] = [];
  for (const entry of entries) {
    const key = entry.kind === 'call' ? rowKey(entry, style) : undefined;
    const last = runs.at(-1);
    if (key !== undefined && last?.key === key) last.count++;
    else runs.push({ entry, key, count: 1 });
  }
  const rows = runs.map(({ entry, count }) => {
    const row = entry.kind === 'call' ? callRow(entry, count, true, style) : noteRow(entry);
    return `- +${duration(entry.at - startedAt)} ${row}`;
  });
  return rows.length > 0 ? [rows.join('\n')] : [];
}

function planSection({ plan, outcome }: Turn, words: CardWords): string[] {
  if (!outcome || plan.length === 0) return [];
  return [
    section(`${words.plan} · ${planPosition(plan)}`, checklist(plan, PLAN_STEPS, words).map(escapeText)),
  ];
}

function taskSection(turn: Turn, words: CardWords): string[] {
  if (!turn.outcome || turn.tasks.length === 0) return [];
  return [section(taskProgress(turn, words), taskRows(turn, words, 'nothing').map(escapeText))];
}

function exchangeSection(turn: Turn, { words, detail }: PanelStyle): string[] {
  const rows = exchangeRows(turn, words, detail ? 'target' : 'name');
  return rows.length > 0 ? [section(words.exchanges, rows)] : [];
}

export function panelBody(turn: Turn, style: PanelStyle): string {
  const listed = processOf(turn);
  const total = `**${style.words.tools(turn.callCount)} · ${duration(turn.clock - turn.startedAt)}**`;
  const render = (entries: readonly ProcessEntry[]) => {
    const unlisted = turn.callCount - entries.filter((entry) => entry.kind === 'call').length;
    // Blank lines: Feishu may ignore a single line break, and would fold a title into the list above it.
    return [
      ...(turn.callCount > 0 ? [total] : []),
      ...planSection(turn, style.words),
      ...taskSection(turn, style.words),
      ...exchangeSection(turn, style),
      ...(style.timeline ? timeline(entries, turn.startedAt, style) : grouped(entries, style)),
      ...(unlisted > 0 ? [style.words.earlier(unlisted)] : []),
    ].join('\n\n');
  };
  const whole = render(listed);
  if (wireBytes(whole) <= PANEL_BYTES) return whole;
  const brief = listed.map((entry) =>
    entry.kind === 'note' ? { ...entry, text: keepStart(entry.text, 120) } : entry,
  );
  for (let dropped = 0; ; dropped++) {
    const body = render(brief.slice(dropped));
    if (wireBytes(body) <= PANEL_BYTES || dropped >= brief.length) return body;
  }
}
