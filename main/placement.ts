// Restores the window's saved position and size, fitted to the current screens.
import type { Rectangle } from 'electron';
import * as v from 'valibot';

export const MIN_SIZE = { width: 760, height: 520 };
const DEFAULT_SIZE = { width: 1180, height: 780 };

const pixels = v.pipe(v.number(), v.integer());
export const Placement = v.object({
  x: pixels,
  y: pixels,
  width: pixels,
  height: pixels,
  maximized: v.boolean(),
});
export type Placement = v.InferOutput<typeof Placement>;

const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(value, max));

/** `area` is the work area of the screen nearest to the saved place. */
export function fitToScreen(saved: Rectangle | undefined, area: Rectangle): Rectangle {
  const width = clamp((saved ?? DEFAULT_SIZE).width, MIN_SIZE.width, area.width);
  const height = clamp((saved ?? DEFAULT_SIZE).height, MIN_SIZE.height, area.height);
  const spare = { x: area.width - width, y: area.height - height };
  const place = (axis: 'x' | 'y') =>
    clamp(saved?.[axis] ?? area[axis] + Math.round(spare[axis] / 2), area[axis], area[axis] + spare[axis]);
  return { x: place('x'), y: place('y'), width, height };
}
