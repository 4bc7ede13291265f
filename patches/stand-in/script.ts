// What the scripted model says. Plain data, so that the window's preview can replay it as well.

export interface ToolCall {
  name: string;
  args: Record<string, unknown>;
}

/** One response of the model: its reasoning, then its text, then its tool calls. */
export interface Step {
  reasoning?: string;
  text?: string;
  tools?: ToolCall[];
  /** The wait before the first token. */
  thinkMs?: number;
  /** Text flows in pieces of `chunkChars` characters, one every `chunkMs`. */
  chunkChars?: number;
  chunkMs?: number;
}

export const exec = (command: string): ToolCall => ({ name: 'exec', args: { command } });
export const read = (path: string): ToolCall => ({ name: 'read', args: { path } });
/** Each question is its header, then its options. */
export const ask = (questions: string[][], extra = {}): ToolCall => ({
  name: 'ask_user',
  args: {
    questions: questions.map(([header, ...labels], index) => ({
      id: `q${index}`,
      header,
      question: `${header}?`,
      options: labels.map((label) => ({ label })),
      ...extra,
    })),
  },
});
export const spawn = (task: string, label?: string): ToolCall => ({
  name: 'sessions_spawn',
  args: { task, label },
});
