import { useEffect, useId, useRef } from 'react';
import { text } from '../../app/common/text';
import type { SecretQuestion } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { useText } from '../language/text';
import { KeepSecret, type KeepSecretProps } from './KeepSecret';

const WORDS = {
  password: text('Password', '密码'),
  passphrase: text('Passphrase', '密钥口令'),
};

const INTROS = {
  password: (name: string) => text(`Type the password of ${name}.`, `请输入 ${name} 的密码。`),
  passphrase: (name: string) =>
    text(
      `Type the passphrase of the key ${name}. It stays on this computer. Leave it empty to go on without that key.`,
      `请输入密钥 ${name} 的口令。口令只在本机使用。留空则不使用该密钥。`,
    ),
};

interface Props {
  question: SecretQuestion;
  value: string;
  onChange: (value: string) => void;
  keep: KeepSecretProps;
}

export function SecretStep({ question, value, onChange, keep }: Props) {
  const t = useText();
  const id = useId();
  const { purpose, problem, wasWrong } = question;
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), [question]);
  return (
    <>
      {!wasWrong && problem.code !== 'password-needed' && <p className="muted">{t(problem.what)}</p>}
      <p>{t(INTROS[purpose.kind](purpose.name))}</p>
      <div className="server-fields">
        <label htmlFor={id}>{t(WORDS[purpose.kind])}</label>
        <input
          id={id}
          ref={input}
          type="password"
          autoComplete="off"
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        <KeepSecret {...keep} />
      </div>
      {wasWrong && <DialogProblem problem={problem} />}
    </>
  );
}
