import * as v from 'valibot';
import {
  CardSettings,
  DEFAULT_SETTINGS,
  SETTING_CHOICES,
  SETTING_KEYS,
  type SettingKey,
} from '../../../patches/card/contract/settings';
import { CALLS, SECONDS } from '../../common/quantities';
import { readNumber } from '../../common/typed-number';
import type { Install } from '../../manager/api';
import type { Invocation, CommandOutput } from '../invocation';
import { settingsJson } from '../json';
import { t, translate } from '../language';
import { usageError, noteLines, ownCommand, toNote, warningLabel } from '../outcome';
import { print, printTable, warn } from '../terminal';

function valuesOf(key: SettingKey): string {
  if (key === 'notifyAfter') return t('whole seconds; 0 for never', '整数秒；0 表示从不');
  if (key === 'monthlyBudget') return t('a whole number of calls; 0 for none', '整数调用次数；0 表示不限');
  return SETTING_CHOICES[key].join(', ');
}

function parseChange(key: SettingKey, input: string): Partial<CardSettings> {
  if (key === 'notifyAfter' || key === 'monthlyBudget') {
    const { value, mistake } = readNumber(input, key === 'notifyAfter' ? SECONDS : CALLS);
    if (mistake) throw usageError(`${key}${t(': ', '：')}${translate(mistake)}`);
    return { [key]: value };
  }
  if (v.is(CardSettings.entries[key], input)) return { [key]: input };
  throw usageError(
    t(
      `${key} cannot be “${input}”. It takes ${valuesOf(key)}.`,
      `${key} 不能是“${input}”。可选值：${valuesOf(key)}。`,
    ),
  );
}

/** Whether the card on disk, or the one that the bot still runs, is older than ours. */
function isOutdated({ status, patch, runningRevision }: Install): boolean {
  if (status === 'outdated') return true;
  return patch?.by === 'us' && runningRevision !== null && runningRevision < patch.revision;
}

export async function settings(run: Invocation, name?: string, value?: string): Promise<CommandOutput> {
  const key = SETTING_KEYS.find((setting) => setting === name);
  if (name !== undefined && !key) {
    const setting = SETTING_KEYS.join(', ');
    throw usageError(
      t(
        `There is no setting “${name}”. The settings are ${setting}.`,
        `没有名为“${name}”的设置。可用的设置：${setting}。`,
      ),
    );
  }
  const set = key && value !== undefined ? parseChange(key, value) : undefined;
  const install = await run.singleStateDir();
  const call = (change?: Partial<CardSettings>) =>
    run.unwrapFor(install, run.manager.settings({ id: install.id, set: change }));
  const before = await call();
  const after = set ? await call(set) : before;
  // Saving writes the whole file anew.
  const found = set ? [] : install.situation.findings.filter(({ code }) => code === 'broken-settings');
  const warnings = found.map((advice) => toNote(advice, run.targetArgs(install)));
  const isChosen = (setting: SettingKey) =>
    after[setting] !== DEFAULT_SETTINGS[setting] || (set && setting === key);
  const needsUpdate = isOutdated(install) ? SETTING_KEYS.filter(isChosen) : [];
  const outdatedHint = t('may be ignored until the card is updated', '更新卡片前可能不生效');
  return {
    json: settingsJson({
      changed: SETTING_KEYS.some((setting) => before[setting] !== after[setting]),
      settings: after,
      needsUpdate,
      warnings,
    }),
    show() {
      for (const note of warnings) warn(...noteLines(warningLabel(), note));
      if (!key) {
        const row = (setting: SettingKey) => [
          setting,
          String(after[setting]),
          `(${valuesOf(setting)})`,
          needsUpdate.includes(setting) ? outdatedHint : '',
        ];
        printTable(SETTING_KEYS.map(row));
      } else if (!set) print(String(after[key]));
      else if (needsUpdate.includes(key))
        print(
          t(
            `${key} is ${after[key]}, but ${outdatedHint}:`,
            `${key} 已设为 ${after[key]}，但${outdatedHint}：`,
          ),
          `\n  ${ownCommand('install', '--restart', ...run.targetArgs(install))}`,
        );
      else
        print(
          t(
            `${key} is ${after[key]}, from the next message on. No restart is needed.`,
            `${key} 已设为 ${after[key]}，从下一条消息起生效，无需重启。`,
          ),
        );
    },
  };
}
