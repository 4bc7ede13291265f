// The body of the process panel.
import { escapeText } from './escape';
import { keepStart, wireBytes } from '../model/text';
import { describeTool, TOOL_GROUPS } from '../model/tools';
import type { Call, Note, ProcessEntry, Turn } from '../model/turn-state';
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

function callRow(call: Call, count: number, withIcon: boolean, { words, detail }: PanelStyle): string {
  const { group, icon, label } = describeTool(call.name, words);
  const target = detail ? call.target : '';
  // An icon says nothing about a tool that we do not know.
  const title = group === 'other' && withIcon && target ? `${label} ${target}` : target || label;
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
const rowKey = (call: Call, { detail }: PanelStyle) =>
  JSON.stringify(detail ? [call.name, call.target, call.failure] : [call.name, Boolean(call.failure)]);

const noteRow = (note: Note) => `💬 ${escapeText(note.text)}`;
const section = (title: string, rows: string[]) =>
  [`**${title}**`, ...rows.map((row) => `- ${row}`)].join('\n');

function grouped(entries: readonly ProcessEntry[], style: PanelStyle): string[] {
  const { words } = style;
  const calls = entries.filter((entry) => entry.kind === 'call');
  const sections = TOOL_GROUPS.flatMap((group) => {
    const members = calls.filter((call) => describeTool(call.name, words).group === group);
    const [label, ...otherLabels] = new Set(members.map((call) => describeTool(call.name, words).label));
    if (label === undefined) return [];
    const merged = new Map<string, { call: Call; count: number }>();
    for (const call of members) {
      const key = rowKey(call, style);
      merged.set(key, { call, count: (merged.get(key)?.count ?? 0) + 1 });
    }
    const isMixed = otherLabels.length > 0;
    const rows = [...merged.values()].map(({ call, count }) => callRow(call, count, isMixed, style));
    return section(isMixed ? words.groups[group] : `${words.groups[group]} · ${escapeText(label)}`, rows);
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
  return [rows.join('\n')];
}

export function panelBody(turn: Turn, style: PanelStyle): string {
  const render = (entries: readonly ProcessEntry[]) => {
    const unlisted = turn.callCount - entries.filter((entry) => entry.kind === 'call').length;
    // Blank lines: Feishu may ignore a single line break, and would fold a title into the list above it.
    return [
      `**${style.words.tools(turn.callCount)} · ${duration(turn.clock - turn.startedAt)}**`,
      ...(style.timeline ? timeline(entries, turn.startedAt, style) : grouped(entries, style)),
      ...(unlisted > 0 ? [style.words.earlier(unlisted)] : []),
    ].join('\n\n');
  };
  const whole = render(turn.entries);
  if (wireBytes(whole) <= PANEL_BYTES) return whole;
  const brief = turn.entries.map((entry) =>
    entry.kind === 'note' ? { ...entry, text: keepStart(entry.text, 120) } : entry,
  );
  for (let dropped = 0; ; dropped++) {
    const body = render(brief.slice(dropped));
    if (wireBytes(body) <= PANEL_BYTES) return body;
  }
}
