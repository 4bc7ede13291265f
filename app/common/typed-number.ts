// Reads a whole number as people write it: 10000, 10,000, 10 000, 10k, 1.5万, 一万五, or in full-width digits.
import { text, type Text } from './text';

/** What a field or an option takes. */
export interface Quantity {
  min: number;
  max: number;
  /** The name of what is counted, which may follow the number. */
  suffix?: RegExp;
  /** What to type, as a sentence. It follows each complaint. */
  hint: Text;
}

export type Reading = { value: number; mistake?: undefined } | { value?: undefined; mistake: Text };

/** Each with its power of ten, the largest first. There is no `m`, which may mean minutes. */
const UNITS: [RegExp, number][] = [
  [/[亿億]/, 8],
  [/[万萬w]/i, 4],
  [/[千k]/i, 3],
  [/百/, 2],
  [/十/, 1],
];
const NUMERALS = '零一二三四五六七八九';
/** Two in a row are left unread: 三四万 means thirty or forty thousand. */
const LONE_NUMERAL = new RegExp(`(?<![\\d${NUMERALS}])[${NUMERALS}](?![\\d${NUMERALS}])`, 'g');
const DECIMAL = /^(?:\d+|[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*)(?:\.\d+)?$/;
/** Ten thousand in much of Europe, and ten elsewhere. */
const POINT_OR_GROUP = /^[1-9]\d{0,2}\.\d{3}$/;

/** What a Chinese keyboard types, as ASCII. Unicode's own normalisation would also turn 10² into 102. */
export const halfWidth = (typed: string): string =>
  typed
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('。', '.')
    .trim();

/** What follows a unit. One digit is the next place down, as in 1万5. More must fill every place, as in 1万0500. */
function restAfter(power: number, rest: string, smaller: typeof UNITS): number {
  if (/^\d$/.test(rest)) return Number(rest) * 10 ** (power - 1);
  if (/^\d+$/.test(rest) && rest.length !== power) return NaN;
  const value = valueOf(rest, smaller);
  return value < 10 ** power ? value : NaN;
}

/** NaN for what is no number, or could be more than one. */
function valueOf(written: string, [largest, ...smaller] = UNITS): number {
  if (!largest) return DECIMAL.test(written) ? Number(written.replace(/[, ]/g, '')) : NaN;
  const [unit, power] = largest;
  const [head = '', rest, ...more] = written.split(unit).map((part) => part.trim());
  if (rest === undefined) return valueOf(written, smaller);
  const count = head === '' && power === 1 ? 1 : valueOf(head, smaller);
  // Multiplying would make 1.1万 a hair more than 11,000.
  const value = Number(`${count}e${power}`);
  if (more.length > 0 || (rest !== '' && !Number.isInteger(count))) return NaN;
  return rest === '' ? value : value + restAfter(power, rest, smaller);
}

/** 12,345. `toLocaleString` would add a quarter to a `status`, since it first loads the locale's data. */
export const formatNumber = (value: number): string =>
  String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

/** Never rounds, clamps or drops a character: what is no whole number in range gets a sentence that says so. */
export function readNumber(typed: string, { min, max, suffix, hint }: Quantity): Reading {
  const written = halfWidth(typed)
    .replace(suffix ?? '', '')
    .replace(/\s/g, ' ')
    .replace(/[两兩]/g, '二')
    .replace(LONE_NUMERAL, (numeral) => String(NUMERALS.indexOf(numeral)));
  const value = written.startsWith('-') ? -valueOf(written.slice(1)) : valueOf(written);
  const refuse = (en: string, zh: string) => ({
    mistake: text(`“${typed.trim()}” ${en}. ${hint.en}`, `“${typed.trim()}”${zh}。${hint.zh}`),
  });
  if (Number.isNaN(value)) return refuse('cannot be read as a number', '无法识别为数字');
  if (POINT_OR_GROUP.test(written)) return refuse('can be read in two ways', '有两种读法');
  if (written.startsWith('-') || value < min) return refuse('is too small', '太小');
  if (value > max) return refuse('is too large', '太大');
  return Number.isInteger(value) ? { value } : refuse('is not a whole number', '不是整数');
}
