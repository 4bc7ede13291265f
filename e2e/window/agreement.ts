// Checks that the window and `status` show the same situation for each bot.
import { expect } from '@playwright/test';
import type { Language, Scan } from '../../app/manager/api';
import { attentionOf } from '../../app/manager/attention';
import { FAILURE_LABELS, OTHER_LABELS, PROBLEM_LABELS } from '../../app/manager/attention-words';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { run } from '../../app/openclaw/run';
import { CLI, type Home } from '../support/home';
import type { Screen } from './screen';

/** `wrapper` is the command that the window's server runs under. */
export async function status(home: Home, args: string[], wrapper: string[] = []): Promise<string> {
  const [program = '', ...rest] = [...wrapper, process.execPath, CLI, 'status', ...args];
  return (await run([program, ...rest], { env: home.env, timeoutMs: 60_000 })).stdout;
}

export async function expectAgreement({ page }: Screen, home: Home, wrapper?: string[]): Promise<void> {
  const { bots } = JSON.parse(await status(home, ['--json'], wrapper)) as Scan;
  const language: Language = (await page.locator('html').getAttribute('lang')) === 'en' ? 'en' : 'zh';
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.locator('.bot-row')).toHaveCount(bots.length);
  // `status` does not say how the last operation ended, so a row may tell of its failure instead.
  const failures = [...Object.values(FAILURE_LABELS), ...Object.values(PROBLEM_LABELS), OTHER_LABELS.consent];
  for (const { id, situation } of bots) {
    const label = attentionOf({ situation, operation: null })?.label ?? SITUATION_WORDS[situation.kind].label;
    const anyOf = [label, ...failures].map((words) => words[language]).join('|');
    await expect(page.locator(`[data-id="${id}"] .status-label`)).toHaveText(new RegExp(`^(${anyOf})$`));
  }
}
