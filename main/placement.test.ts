import { expect, it } from 'vitest';
import { fitToScreen, MIN_SIZE } from './placement';

const screen = { x: 0, y: 30, width: 1920, height: 1050 };

it('centres a first window', () => {
  expect(fitToScreen(undefined, screen)).toEqual({ x: 370, y: 165, width: 1180, height: 780 });
});

it('keeps a place that still fits', () => {
  const saved = { x: 40, y: 60, width: 1000, height: 700 };
  expect(fitToScreen(saved, screen)).toEqual(saved);
});

it('brings back a window that was left on a larger screen, since unplugged', () => {
  expect(fitToScreen({ x: 2500, y: -400, width: 3000, height: 700 }, screen)).toEqual({
    ...screen,
    height: 700,
  });
});

it('keeps the title bar on a screen smaller than the window can be', () => {
  expect(fitToScreen(undefined, { x: 0, y: 0, width: 640, height: 480 })).toEqual({
    x: 0,
    y: 0,
    ...MIN_SIZE,
  });
});
