import { OUR_PATCH } from '../../app/common/patch-id';
import { text } from '../../app/common/text';
import type { Install } from '../../app/manager/api';
import { useText } from '../language/text';
import { canChoosePatch, chosenPatch } from '../state/operations';
import { chooseForBot, useStore } from '../state/store';
import { Choice } from '../ui/Choice';

const WORDS = {
  label: text('What to install', '安装内容'),
  ours: text('This app’s card (recommended)', '本应用的卡片（推荐）'),
  pack: text('An imported pack: someone else’s code.', '已导入的补丁包，由他人编写。'),
};

interface Props {
  install: Install;
  /** For a dialog, which holds the choice itself until it is confirmed. */
  value?: string;
  onChange?: (patchId: string) => void;
}

/** Shown only where an imported pack fits. */
export function PatchChoice({ install, value, onChange }: Props) {
  const t = useText();
  const patchId = useStore((state) => chosenPatch(state, install));
  if (!canChoosePatch(install)) return null;
  return (
    <Choice
      look="list"
      label={t(WORDS.label)}
      value={value ?? patchId}
      onChange={onChange ?? ((chosen) => chooseForBot('patchChoices', install.botId, chosen))}
      options={[
        { value: OUR_PATCH, label: t(WORDS.ours) },
        ...install.packs.map(({ id, name }) => ({ value: id, label: name, hint: t(WORDS.pack) })),
      ]}
    />
  );
}
