// Reading a request's fields as strictly as the documents describe them.
import { Refusal, type Fields } from './protocol';

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const invalid = (what: string): Refusal => new Refusal(99992402, `field validation failed: ${what}`);

const encoder = new TextEncoder();
export const byteLength = (text: string): number => encoder.encode(text).length;

export function text(fields: Fields, name: string, maxLength = Infinity): string {
  const value = fields[name];
  if (typeof value !== 'string' || value === '') throw invalid(`${name} must be a string, and not empty`);
  if (value.length > maxLength) throw invalid(`${name} is over ${maxLength} characters`);
  return value;
}

export const optionalText = (fields: Fields, name: string, maxLength?: number): string | undefined =>
  fields[name] === undefined ? undefined : text(fields, name, maxLength);

/** A field that holds serialised JSON inside a string. */
export function jsonText(fields: Fields, name: string, maxLength?: number): unknown {
  const source = text(fields, name, maxLength);
  try {
    return JSON.parse(source);
  } catch {
    throw new Refusal(10002, `${name} is not JSON`);
  }
}

export function object(value: unknown, name: string): Fields {
  if (!isFields(value)) throw new Refusal(10002, `${name} must be an object`);
  return value;
}

export function list(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw new Refusal(10002, `${name} must be an array`);
  return value;
}
