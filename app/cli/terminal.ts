// All that the command prints goes through here.

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Colour = keyof typeof CODES;

/** Part of a line. Control characters in it are escaped, since a folder's name could otherwise send escape codes. */
export type Segment = string | [Colour, string];

const escapeControls = (text: string) =>
  text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

function write(stream: NodeJS.WriteStream, segments: Segment[]): void {
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const render = (segment: Segment) => {
    if (typeof segment === 'string') return escapeControls(segment);
    return hasColour
      ? `\x1b[${CODES[segment[0]]}m${escapeControls(segment[1])}\x1b[0m`
      : escapeControls(segment[1]);
  };
  stream.write(`${segments.map(render).join('')}\n`);
}

export const print = (...segments: Segment[]): void => write(process.stdout, segments);
export const warn = (...segments: Segment[]): void => write(process.stderr, segments);

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** 2026-03-31 14:05:09, in local time. `toLocaleString` would add a quarter to a `status`. */
export function timeOf(at: number): string {
  const asIfUtc = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return asIfUtc.toJSON()?.slice(0, 19).replace('T', ' ') ?? '?';
}

/** A Chinese character takes two columns. */
const widthOf = (cell = '') => cell.length + (cell.match(/[\u2e80-\u9fff\uff00-\uff60]/g)?.length ?? 0);

export function printTable(rows: string[][], indent = ''): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  const pad = (cell: string, column: number) =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  for (const row of rows) print(indent + row.map(pad).join('  ').trimEnd());
}

export const hasTerminal = (): boolean => Boolean(process.stderr.isTTY && process.stdin.isTTY);

export async function confirm(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    lines.on('close', () => resolve(false));
    lines.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      lines.close();
    });
  });
}

/** What is typed is not shown. */
export async function askSecret(question: string): Promise<string> {
  const [{ createInterface }, { Writable }] = await Promise.all([
    import('node:readline'),
    import('node:stream'),
  ]);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  process.stderr.write(escapeControls(question));
  return new Promise<string>((resolve) => {
    lines.on('line', resolve).on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    lines.on('close', () => resolve(''));
  }).finally(() => {
    lines.close();
    process.stderr.write('\n');
  });
}
