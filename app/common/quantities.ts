// Each number that can be typed, in the window or on the command line.
import { text } from './text';
import type { Quantity } from './typed-number';

const MAX_PORT = 65_535;

export const SSH_PORT: Quantity = {
  min: 1,
  max: MAX_PORT,
  hint: text('Type a port from 1 to 65535, usually 22.', '请输入 1 到 65535 之间的端口，通常为 22。'),
};

export const LISTENING_PORT: Quantity = {
  min: 0,
  max: MAX_PORT,
  hint: text(
    'Type a port from 1 to 65535, or 0 for any free one.',
    '请输入 1 到 65535 之间的端口，0 表示任意空闲端口。',
  ),
};

export const CALLS: Quantity = {
  min: 0,
  max: Number.MAX_SAFE_INTEGER,
  suffix: /\s*(?:次|calls?)$/i,
  hint: text(
    'Type a number of calls, such as 10000 or 10k, or 0 for no budget.',
    '请输入调用次数，例如 10000 或 1万；0 表示不设预算。',
  ),
};

export const SECONDS: Quantity = {
  min: 0,
  max: Number.MAX_SAFE_INTEGER,
  suffix: /\s*(?:秒|s|seconds?)$/i,
  hint: text('Type whole seconds, such as 90, or 0 for never.', '请输入整数秒，例如 90；0 表示从不。'),
};
