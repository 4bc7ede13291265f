import { useId, type KeyboardEvent } from 'react';
import { text } from '../../app/common/text';
import { formatNumber } from '../../app/common/typed-number';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { NumberReading } from '../ui/NumberReading';
import { LABELS } from './words';

/** Safari ends a composition before it sends the key that ended it, and marks that key only by this code. */
const KEY_OF_INPUT_METHOD = 229;

const WORDS = {
  none: text('None', '不设预算'),
  readAs: (calls: number) =>
    calls === 0
      ? text('No budget.', '不设预算。')
      : text(
          `${formatNumber(calls)} ${calls === 1 ? 'call' : 'calls'} a month.`,
          `每月 ${formatNumber(calls)} 次。`,
        ),
  hint: text(
    'While use runs ahead of it, replies take the economy pace. None is ever withheld.',
    '用量超前时自动改用省额度节奏，不会漏掉任何回复。',
  ),
};

export function MonthlyBudget({ draft }: { draft: CardSettingsDraft }) {
  const t = useText();
  const id = useId();
  const { budgetText, mistake, settings } = draft;

  function saveOnEnter({ key, keyCode, nativeEvent, currentTarget }: KeyboardEvent<HTMLInputElement>) {
    const endsComposition = nativeEvent.isComposing || keyCode === KEY_OF_INPUT_METHOD;
    // In a dialog, Enter is the dialog's.
    if (key === 'Enter' && !endsComposition && !currentTarget.form && draft.canSave) void draft.save();
  }

  return (
    <div className="choice">
      <label htmlFor={id}>{t(LABELS.monthlyBudget)}</label>
      <input
        id={id}
        type="text"
        autoComplete="off"
        spellCheck={false}
        placeholder={t(WORDS.none)}
        aria-invalid={mistake !== undefined}
        aria-describedby={`${id}-reading ${id}-hint`}
        value={budgetText}
        onChange={(event) => draft.typeBudget(event.target.value)}
        onKeyDown={saveOnEnter}
      />
      <NumberReading
        id={`${id}-reading`}
        readAs={budgetText === '' ? undefined : WORDS.readAs(settings.monthlyBudget)}
        mistake={mistake}
      />
      <p id={`${id}-hint`} className="muted small">
        {t(WORDS.hint)}
      </p>
    </div>
  );
}
