import { useId, useRef, type ComponentProps } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { NumberReading } from '../ui/NumberReading';
import { draftOf, portOf, withAddress, type Draft } from './draft';
import { KeepSecret, type KeepSecretProps } from './KeepSecret';

const WORDS = {
  saved: text('Saved hosts', '已保存的主机'),
  choose: text('Choose from your SSH config…', '从 SSH 配置中选择…'),
  host: text('Address', '地址'),
  port: text('Port', '端口'),
  user: text('User', '用户名'),
  userHint: text('root, or the one who runs the bot', 'root，或运行机器人的那个用户'),
  method: text('Sign in with', '登录方式'),
  password: text('Password', '密码'),
  key: text('Key', '密钥'),
  keyFile: text('Key file', '密钥文件'),
  keyHint: text('Empty: your agent and usual keys', '留空则使用 SSH 代理和默认密钥'),
  browse: text('Browse…', '浏览…'),
  fromConfig: text('As in your SSH config', '按 SSH 配置'),
};

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** The names in the SSH config. */
  savedHosts: string[];
  keep: KeepSecretProps;
  /** The server is on the list, and only asks to be signed in to. */
  isKnown: boolean;
}

export function ServerFields({ draft, onChange, savedHosts, keep, isKnown }: Props) {
  const t = useText();
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const { desktop } = bridge;
  const isKey = draft.method === 'key';
  const isSaved = savedHosts.includes(draft.host);
  const followsConfig = isSaved || (isKnown && draft.user === '');
  const port = portOf(draft);
  const portReadAs =
    port?.value && String(port.value) !== draft.port
      ? text(`Port ${port.value}.`, `端口 ${port.value}。`)
      : undefined;
  const label = (name: keyof typeof WORDS) => <label htmlFor={id + name}>{t(WORDS[name])}</label>;
  /** False if there is nothing in it for the other fields. */
  function spread(typed: string): boolean {
    const filled = isKnown ? undefined : withAddress(draft, typed);
    if (filled) onChange(filled);
    return filled !== undefined;
  }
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
      {savedHosts.length > 0 && (
        <>
          {label('saved')}
          <select
            id={`${id}saved`}
            value={isSaved ? draft.host : ''}
            onChange={(event) => onChange(draftOf({ host: event.target.value }, 'key'))}
          >
            <option value="">{t(WORDS.choose)}</option>
            {savedHosts.map((name) => (
              <option key={name}>{name}</option>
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
          onPaste={(event) => spread(event.clipboardData.getData('text')) && event.preventDefault()}
          onBlur={() => spread(draft.host)}
        />
        {label('port')}
        <input
          {...field('port')}
          className="server-port"
          aria-invalid={port?.mistake !== undefined}
          aria-describedby={`${id}reading`}
          placeholder={followsConfig ? undefined : '22'}
          readOnly={isKnown}
        />
      </div>
      <NumberReading id={`${id}reading`} readAs={portReadAs} mistake={port?.mistake} />
      {label('user')}
      <input
        {...field('user')}
        placeholder={t(followsConfig ? WORDS.fromConfig : WORDS.userHint)}
        readOnly={isKnown}
      />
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
            <input
              {...field('keyFile')}
              className="grow"
              placeholder={t(followsConfig ? WORDS.fromConfig : WORDS.keyHint)}
            />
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
      {!isKey && (
        <>
          {label('password')}
          <input {...field('password')} type="password" data-autofocus={isKnown || undefined} />
          <KeepSecret {...keep} />
        </>
      )}
    </div>
  );
}
