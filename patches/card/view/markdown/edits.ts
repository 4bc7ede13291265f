// Replacing parts of a text.

export interface Range {
  from: number;
  to: number;
}

export interface Edit extends Range {
  text: string;
}

/** A character in the form in which Feishu shows it and never takes it for markup. */
export const entity = (char: string): string => `&#${char.charCodeAt(0)};`;

export const entities = (text: string): string => text.replace(/./g, entity);

export const decodeEntities = (text: string): string =>
  text.replace(/&#(\d{1,4});/g, (_, code: string) => String.fromCharCode(Number(code)));

/** Makes entities of all that `marks` finds in a text that begins at `offset`. */
export const entityEdits = (text: string, marks: RegExp, offset: number): Edit[] =>
  Array.from(text.matchAll(marks), ({ 0: found, index }) => ({
    from: offset + index,
    to: offset + index + found.length,
    text: entities(found),
  }));

/** The edits are in order, and do not overlap. */
export function applyEdits(source: string, edits: Edit[]): string {
  let [edited, done] = ['', 0];
  for (const { from, to, text } of edits) {
    edited += source.slice(done, from) + text;
    done = to;
  }
  return edited + source.slice(done);
}
