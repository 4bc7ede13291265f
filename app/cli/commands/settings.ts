import * as v from 'valibot';
import {
  CardSettings,
  DEFAULT_SETTINGS,
  SETTING_CHOICES,
  SETTING_KEYS,
  type SettingKey,
} from '../../../patches/card/contract/settings';
import type { Install } from '../../manager/api';
import type { Invocation, Reply } from '../invocation';
import { settingsJson } from '../json';
import { t } from '../language';
import { misuse, noteLines, ownCommand, toNote, warningLabel } from '../outcome';
import { print, printTable, warn } from '../terminal';

function valuesOf(key: SettingKey): string {
  if (key === 'notifyAfter') return t('whole seconds; 0 for never', '整数秒；0 表示从不');
  if (key === 'monthlyBudget') return t('a whole number of calls; 0 for none', '整数调用次数；0 表示不限');
  return SETTING_CHOICES[key].join(', ');
}

function parseChange(key: SettingKey, typed: string): Partial<CardSettings> {
  const value = /^\d+$/.test(typed) ? Number(typed) : typed;
  if (v.is(CardSettings.entries[key], value)) return { [key]: value };
  throw misuse(
    t(
      `${key} cannot be “${typed}”. It takes ${valuesOf(key)}.`,
      `${key} 不能是“${typed}”。可选值：${valuesOf(key)}。`,
    ),
  );
}

/** Whether the card on disk, or the one that the bot still runs, is older than ours. */
function isOutdated({ status, patch, runningRevision }: Install): boolean {
  if (status === 'outdated') return true;
  return patch?.by === 'us' && runningRevision !== null && runningRevision < patch.revision;
}

export async function settings(run: Invocation, name?: string, value?: string): Promise<Reply> {
  const key = SETTING_KEYS.find((known) => known === name);
  if (name !== undefined && !key) {
    const known = SETTING_KEYS.join(', ');
    throw misuse(
      t(
        `There is no setting “${name}”. The settings are ${known}.`,
        `没有名为“${name}”的设置。可用的设置：${known}。`,
      ),
    );
  }
  const set = key && value !== undefined ? parseChange(key, value) : undefined;
  const install = await run.oneStateDir();
  const call = (change?: Partial<CardSettings>) =>
    run.valueFor(install, run.manager.settings({ id: install.id, set: change }));
  const before = await call();
  const after = set ? await call(set) : before;
  // Saving writes the whole file anew.
  const found = set ? [] : install.situation.findings.filter(({ code }) => code === 'broken-settings');
  const warnings = found.map((advice) => toNote(advice, run.where(install)));
  const isChosen = (known: SettingKey) => after[known] !== DEFAULT_SETTINGS[known] || (set && known === key);
  const needsUpdate = isOutdated(install) ? SETTING_KEYS.filter(isChosen) : [];
  const waits = t('may be ignored until the card is updated', '更新卡片前可能不生效');
  return {
    json: settingsJson({
      changed: SETTING_KEYS.some((known) => before[known] !== after[known]),
      settings: after,
      needsUpdate,
      warnings,
    }),
    show() {
      for (const note of warnings) warn(...noteLines(warningLabel(), note));
      if (!key) {
        const row = (known: SettingKey) => [
          known,
          String(after[known]),
          `(${valuesOf(known)})`,
          needsUpdate.includes(known) ? waits : '',
        ];
        printTable(SETTING_KEYS.map(row));
      } else if (!set) print(String(after[key]));
      else if (needsUpdate.includes(key))
        print(
          t(`${key} is ${after[key]}, but ${waits}:`, `${key} 已设为 ${after[key]}，但${waits}：`),
          `\n  ${ownCommand('install', '--restart', ...run.where(install))}`,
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
