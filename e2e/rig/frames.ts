// The protobuf frames of Feishu's long connection.

export interface Frame {
  headers: Record<string, string>;
  payload: string;
}

const FIELD = { sequence: 1, logId: 2, service: 3, method: 4, header: 5, payload: 8 };
const [KEY, VALUE] = [1, 2];
const [VARINT, SIZED] = [0, 2];
const [CONTROL, DATA] = [0, 1];

const varint = (n: number): number[] => (n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))]);
const numberField = (field: number, n: number) => Buffer.from([field * 8 + VARINT, ...varint(n)]);

function sizedField(field: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([field * 8 + SIZED, ...varint(content.length)]), content]);
}

const textField = (field: number, text: string) => sizedField(field, Buffer.from(text));

export const encodeFrame = ({ headers, payload }: Frame): Buffer =>
  Buffer.concat([
    ...[FIELD.sequence, FIELD.logId, FIELD.service].map((field) => numberField(field, 1)),
    numberField(FIELD.method, headers.type === 'event' ? DATA : CONTROL),
    ...Object.entries(headers).map(([key, value]) =>
      sizedField(FIELD.header, textField(KEY, key), textField(VALUE, value)),
    ),
    textField(FIELD.payload, payload),
  ]);

/** A message's strings and nested messages, by field number. Its numbers are of no use here. */
function* sizedFields(message: Buffer): Generator<[field: number, content: Buffer]> {
  let at = 0;
  const readVarint = (): number => {
    const byte = message.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * readVarint();
  };
  while (at < message.length) {
    const [tag, size] = [readVarint(), readVarint()];
    if (tag % 8 === SIZED) yield [tag >> 3, message.subarray(at, (at += size))];
  }
}

export function decodeFrame(bytes: Buffer): Frame {
  const frame: Frame = { headers: {}, payload: '' };
  for (const [field, content] of sizedFields(bytes)) {
    if (field === FIELD.payload) frame.payload = content.toString();
    if (field !== FIELD.header) continue;
    const header = new Map(sizedFields(content));
    frame.headers[String(header.get(KEY))] = String(header.get(VALUE));
  }
  return frame;
}
