// A scene of the mock-up as a script for the model, on the scene's own clock.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Script } from '../../../patches/card/mockup/script';
import { spawn } from '../../../patches/stand-in/script';
import type { ModelStep } from '../model';

/** The scenes type one piece in this time. */
const PIECE_MS = 100;

const PLAN_STATUS = { done: 'completed', current: 'in_progress', pending: 'pending' };

/** Starts at the model's first request, so that the gateway's own delay is not held against the unpatched plugin. */
export class SceneClock {
  #zero: number | undefined;

  get zero(): number {
    return (this.#zero ??= Date.now());
  }

  reach(at: number): Promise<void> {
    return sleep(Math.max(0, this.zero + at - Date.now()));
  }
}

/** What the sub-agent with this label is asked to do. */
export const taskFor = (label = ''): string => `See to this: ${label}`;

export function modelSteps({ events }: Script, clock: SceneClock): ModelStep[] {
  const steps: ModelStep[] = [];
  let open: ModelStep | undefined;
  let pieces = 0;
  const begin = (at: number) => {
    if (open) return open;
    steps.push((open = { thinkMs: 0, chunkMs: PIECE_MS, before: () => clock.reach(at) }));
    return open;
  };
  for (const { at, event } of events) {
    if (event.type === 'reasoning' || event.type === 'draft') {
      const step = begin(at);
      step[event.type === 'draft' ? 'text' : 'reasoning'] = event.text;
      step.chunkChars = Math.ceil([...`${step.reasoning ?? ''}${step.text ?? ''}`].length / ++pieces);
    } else if (event.type === 'commentary') {
      Object.assign(begin(at), { text: event.text, chunkChars: Math.ceil(event.text.length / 7) });
    } else if (event.type === 'answer' && !open) {
      Object.assign(begin(at), { text: event.text, chunkMs: 0 });
    } else if (event.type === 'standby' && event.standby === 'handed-over') {
      begin(at).tools = [{ name: 'sessions_yield', args: {} }];
      open = undefined;
    } else if (event.type === 'plan') {
      const plan = event.steps.map(({ text, status }) => ({ step: text, status: PLAN_STATUS[status] }));
      begin(at).tools = [{ name: 'progress_card', args: { plan } }];
      open = undefined;
    } else if (event.type === 'tool-start') {
      const { name } = event;
      const args = event.args as Record<string, string>;
      // A scene gives only the argument that the card shows.
      const required = { write: { content: 'text' }, edit: { edits: [{ oldText: 'old', newText: 'new' }] } }[
        name
      ];
      begin(at).tools = [
        name === 'sessions_spawn'
          ? spawn(taskFor(args.label), args.label)
          : { name, args: { ...required, ...args } },
      ];
      open = undefined;
    }
  }
  return steps;
}

/** What the scripts' tools need in the workspace: their files, and in `bin/` programs that end as the scene says. */
export function props(scripts: Script[]): Record<string, string> {
  const events = scripts.flatMap((script) => script.events);
  const files: Record<string, string> = { 'bin/count': '0' };
  const outcomes: string[] = [];
  const programs = new Set<string>();
  for (const { at, event } of events) {
    if (event.type !== 'tool-start') continue;
    const { path, command } = event.args as Record<string, string | undefined>;
    if (path) files[path] = 'old\n';
    const end = events.find(({ event: e }) => e.type === 'tool-end' && e.id === event.id);
    if (!command || end?.event.type !== 'tool-end') continue;
    programs.add(command.replace(/ .*/, ''));
    const { result = 'ok', exitCode = 0 } = end.event;
    outcomes.push(
      `${outcomes.length}) sleep ${(end.at - at) / 1000}; echo ${JSON.stringify(result)}; exit ${exitCode};;`,
    );
  }
  const source = `#!/bin/sh\nn=$(cat bin/count)\necho $((n + 1)) > bin/count\ncase $n in\n${outcomes.join('\n')}\nesac\n`;
  for (const program of programs) files[`bin/${program}`] = source;
  return files;
}
