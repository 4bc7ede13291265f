import { SETTING_CHOICES, type ChoiceKey, type SettingKey } from '../../patches/card/contract/settings';
import { useText } from '../language/text';
import type { CardSettingsDraft } from '../state/card-settings';
import { Choice } from '../ui/Choice';
import { MonthlyBudget } from './MonthlyBudget';
import { delayLabel, CHOICES, LABELS, type ChoiceWords } from './words';

const DELAYS = [30, 60, 120, 300, 0];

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

export function Setting({ name, draft }: Props) {
  if (name === 'monthlyBudget') return <MonthlyBudget draft={draft} />;
  if (name === 'notifyAfter') return <NotifyAfter draft={draft} />;
  return <ChoiceSetting name={name} draft={draft} />;
}
