import { useId, useRef, type ComponentProps } from 'react';
import { text } from '../../app/common/text';
import type { ServerAddress, ServerChoices } from '../../app/manager/api';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';

const WORDS = {
  saved: text('Saved hosts', '已保存的主机'),
  choose: text('Choose from your SSH config…', '从 SSH 配置中选择…'),
  host: text('Address', '地址'),
  port: text('Port', '端口'),
  user: text('User', '用户名'),
  userHint: text('The one who runs the bot', '运行机器人的那个用户'),
  method: text('Sign in with', '登录方式'),
  password: text('Password', '密码'),
  key: text('Key', '密钥'),
  keyFile: text('Key file', '密钥文件'),
  keyHint: text('Empty: your agent and usual keys', '留空则使用 SSH 代理和默认密钥'),
  browse: text('Browse…', '浏览…'),
  passphrase: text('Passphrase', '密钥口令'),
  passphraseHint: text('If the key has one', '没有则留空'),
  keep: text('Keep it in this computer’s keychain', '保存到本机的系统钥匙串'),
  notKept: text('It is not stored. You will be asked again next time.', '不会保存，下次打开时需要重新输入。'),
};

export interface Draft extends Record<'host' | 'port' | 'user' | 'keyFile' | 'password', string> {
  method: 'password' | 'key';
  keepPassword: boolean;
}

export const draftOf = (address: ServerAddress | undefined, method: Draft['method']): Draft => ({
  host: address?.host ?? '',
  port: String(address?.port ?? 22),
  user: address?.user ?? '',
  keyFile: address?.keyFile ?? '',
  method: address?.keyFile ? 'key' : method,
  password: '',
  keepPassword: false,
});

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => void;
  choices?: ServerChoices;
  /** The server is on the list, and only asks to be signed in to. */
  isKnown: boolean;
}

export function ServerFields({ draft, onChange, choices, isKnown }: Props) {
  const t = useText();
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const { desktop } = bridge;
  const hosts = isKnown ? [] : (choices?.hosts ?? []);
  const isKey = draft.method === 'key';
  const label = (name: keyof typeof WORDS, words = WORDS[name]) => (
    <label htmlFor={id + name}>{t(words)}</label>
  );
  const field = (
    name: keyof Draft & ('host' | 'port' | 'user' | 'keyFile' | 'password'),
  ): ComponentProps<'input'> => ({
    id: id + name,
    type: 'text',
    value: draft[name],
    spellCheck: false,
    autoComplete: 'off',
    onChange: (event) => onChange({ ...draft, [name]: event.target.value }),
  });

  return (
    <div className="server-fields">
      {hosts.length > 0 && (
        <>
          {label('saved')}
          <select
            id={`${id}saved`}
            onChange={(event) => onChange(draftOf(hosts[event.target.selectedIndex - 1], 'key'))}
          >
            <option>{t(WORDS.choose)}</option>
            {hosts.map(({ alias }) => (
              <option key={alias}>{alias}</option>
            ))}
          </select>
        </>
      )}
      {label('host')}
      <div className="row">
        <input
          {...field('host')}
          className="grow"
          placeholder="203.0.113.7"
          readOnly={isKnown}
          data-autofocus={isKnown ? undefined : true}
        />
        {label('port')}
        <input {...field('port')} className="server-port" inputMode="numeric" readOnly={isKnown} />
      </div>
      {label('user')}
      <input {...field('user')} placeholder={t(WORDS.userHint)} readOnly={isKnown} />
      <span aria-hidden>{t(WORDS.method)}</span>
      <div className="row">
        <Choice
          hideLabel
          label={t(WORDS.method)}
          value={draft.method}
          onChange={(method) => onChange({ ...draft, method, password: '' })}
          options={(['password', 'key'] as const).map((value) => ({ value, label: t(WORDS[value]) }))}
        />
      </div>
      {isKey && (
        <>
          {label('keyFile')}
          <div className="row">
            <input {...field('keyFile')} className="grow" placeholder={t(WORDS.keyHint)} />
            {desktop && <Button onClick={() => picker.current?.click()}>{t(WORDS.browse)}</Button>}
            <input
              ref={picker}
              type="file"
              hidden
              onChange={({ target: { files } }) =>
                files?.[0] && desktop && onChange({ ...draft, keyFile: desktop.pathOf(files[0]) })
              }
            />
          </div>
        </>
      )}
      {(!isKey || draft.keyFile !== '') && (
        <>
          {label('password', isKey ? WORDS.passphrase : WORDS.password)}
          <input
            {...field('password')}
            type="password"
            placeholder={isKey ? t(WORDS.passphraseHint) : undefined}
            data-autofocus={isKnown || undefined}
          />
          {choices?.canKeepPassword ? (
            <label className="server-aside row">
              <input
                type="checkbox"
                checked={draft.keepPassword}
                onChange={(event) => onChange({ ...draft, keepPassword: event.target.checked })}
              />
              {t(WORDS.keep)}
            </label>
          ) : (
            <p className="server-aside muted small">{t(WORDS.notKept)}</p>
          )}
        </>
      )}
    </div>
  );
}
