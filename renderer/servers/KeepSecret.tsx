import { text } from '../../app/common/text';
import { useText } from '../language/text';

const WORDS = {
  keep: text('Keep it in this computer’s keychain', '保存到本机的系统钥匙串'),
  notKept: text('It is not stored. You will be asked again next time.', '不会保存，下次打开时需要重新输入。'),
};

export interface KeepSecretProps {
  canKeep: boolean;
  isKept: boolean;
  onChange: (isKept: boolean) => void;
}

/** Goes under the field of a password or a passphrase. */
export function KeepSecret({ canKeep, isKept, onChange }: KeepSecretProps) {
  const t = useText();
  if (!canKeep) return <p className="server-aside muted small">{t(WORDS.notKept)}</p>;
  return (
    <label className="server-aside row">
      <input type="checkbox" checked={isKept} onChange={(event) => onChange(event.target.checked)} />
      {t(WORDS.keep)}
    </label>
  );
}
