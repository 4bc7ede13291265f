/** A command for a person to paste. Never for running: programs get their arguments as a list. */
export function formatCommand(words: readonly string[], os: NodeJS.Platform): string {
  const escapedQuote = os === 'win32' ? "''" : "'\\''";
  const plain = os === 'win32' ? /^[\w=:.\\/-]+$/ : /^[\w@=:./-]+$/;
  return words.map((word) => (plain.test(word) ? word : `'${word.replaceAll("'", escapedQuote)}'`)).join(' ');
}
