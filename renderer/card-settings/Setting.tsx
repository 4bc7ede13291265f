import { useId } from 'react';
import { text } from '../../app/common/text';
import { SETTING_CHOICES, type ChoiceKey, type SettingKey } from '../../patches/card/contract/settings';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Choice } from '../ui/Choice';
import { delayLabel, CHOICES, LABELS, type ChoiceWords } from './words';

const DELAYS = [30, 60, 120, 300, 0];
const MAX_BUDGET_DIGITS = 9;

const WORDS = {
  noBudget: text('None', '不设预算'),
  budget: text(
    'While use runs ahead of it, replies take the economy pace. None is ever withheld.',
    '用量超前时自动改用省额度节奏，不会漏掉任何回复。',
  ),
};

interface Props<Key = SettingKey> {
  name: Key;
  draft: CardSettingsDraft;
}

function ChoiceSetting({ name, draft }: Props<ChoiceKey>) {
  const t = useText();
  const words: Record<string, ChoiceWords> = CHOICES[name];
  const options = SETTING_CHOICES[name].map((value) => {
    const { label, hint } = words[value]!;
    return { value, label: t(label), hint: hint && t(hint) };
  });
  return (
    <Choice
      look={options.some(({ hint }) => hint) ? 'list' : 'segments'}
      label={t(LABELS[name])}
      options={options}
      value={draft.settings[name]}
      onChange={(value) => draft.change({ [name]: value })}
    />
  );
}

function NotifyAfter({ draft }: Pick<Props, 'draft'>) {
  const t = useText();
  // The command line can set any number.
  const delays = new Set([...DELAYS, draft.saved?.notifyAfter ?? 0, draft.settings.notifyAfter]);
  return (
    <Choice
      look="menu"
      label={t(LABELS.notifyAfter)}
      options={[...delays].map((value) => ({ value, label: t(delayLabel(value)) }))}
      value={draft.settings.notifyAfter}
      onChange={(notifyAfter) => draft.change({ notifyAfter })}
    />
  );
}

function MonthlyBudget({ draft }: Pick<Props, 'draft'>) {
  const t = useText();
  const id = useId();
  // A Chinese input method types full-width digits, and a pasted figure may have commas.
  const parseBudget = (typed: string) =>
    Number(typed.normalize('NFKC').replace(/\D/g, '').slice(0, MAX_BUDGET_DIGITS));
  return (
    <div className="choice">
      <label htmlFor={id}>{t(LABELS.monthlyBudget)}</label>
      <input
        id={id}
        type="text"
        inputMode="numeric"
        autoComplete="off"
        placeholder={t(WORDS.noBudget)}
        aria-describedby={`${id}-hint`}
        value={draft.settings.monthlyBudget || ''}
        onChange={(event) => draft.change({ monthlyBudget: parseBudget(event.target.value) })}
      />
      <p id={`${id}-hint`} className="muted small">
        {t(WORDS.budget)}
      </p>
    </div>
  );
}

export function Setting({ name, draft }: Props) {
  if (name === 'monthlyBudget') return <MonthlyBudget draft={draft} />;
  if (name === 'notifyAfter') return <NotifyAfter draft={draft} />;
  return <ChoiceSetting name={name} draft={draft} />;
}
