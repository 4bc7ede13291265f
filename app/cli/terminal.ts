// All that the command prints goes through here.

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
export type Colour = keyof typeof CODES;

/** A piece of a line. Plain text is cleaned, since a folder's name could otherwise steer the terminal. */
export type Piece = string | [Colour, string];

const clean = (text: string) =>
  text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

function write(stream: NodeJS.WriteStream, pieces: Piece[]): void {
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const draw = (piece: Piece) => {
    if (typeof piece === 'string') return clean(piece);
    return hasColour ? `\x1b[${CODES[piece[0]]}m${clean(piece[1])}\x1b[0m` : clean(piece[1]);
  };
  stream.write(`${pieces.map(draw).join('')}\n`);
}

export const print = (...pieces: Piece[]): void => write(process.stdout, pieces);
export const warn = (...pieces: Piece[]): void => write(process.stderr, pieces);
export const printJson = (value: object): void =>
  void process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);

/** A Chinese character takes two columns. */
const widthOf = (cell = '') => cell.length + (cell.match(/[\u2e80-\u9fff\uff00-\uff60]/g)?.length ?? 0);

export function printTable(rows: string[][], indent = ''): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  for (const row of rows)
    print(
      indent +
        row
          .map((cell, column) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell))))
          .join('  ')
          .trimEnd(),
    );
}

export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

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
  process.stderr.write(clean(question));
  return new Promise<string>((resolve) => {
    lines.on('line', resolve).on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
    lines.on('close', () => resolve(''));
  }).finally(() => {
    lines.close();
    process.stderr.write('\n');
  });
}
