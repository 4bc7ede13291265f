/** Prints Markdown. A boolean says whether its row met its target, and a false one fails the benchmark. */
export function printTable(header: string[], rows: (string | number | boolean)[][]): void {
  const text = (cell: string | number | boolean) =>
    typeof cell === 'boolean' ? (cell ? 'yes' : 'NO') : cell;
  for (const row of [header, header.map(() => '---'), ...rows])
    console.log(`| ${row.map(text).join(' | ')} |`);
  if (rows.flat().includes(false)) process.exitCode = 1;
}
