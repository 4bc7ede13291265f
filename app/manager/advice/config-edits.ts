// Words about editing OpenClaw's config: how a person does it by hand, and why we did not do it.
import { orElse } from '../../common/read';
import { sentences, text, type Text } from '../../common/text';
import type { Config } from '../../openclaw/config';
import { fileEditsOf, keyOf, type Edit } from '../../openclaw/config-edit';
import type { WriteObstacle } from '../../openclaw/config-guards';
import { words } from './wording';

export const OBSTACLES: Record<WriteObstacle, Text> = {
  nix: text(
    'Nix manages this config (OPENCLAW_NIX_MODE), so the change belongs in its Nix source.',
    '这份配置由 Nix 管理（OPENCLAW_NIX_MODE），请在对应的 Nix 源文件中修改。',
  ),
  deployment: text(
    'This config is read-only (OPENCLAW_CONFIG_READONLY), so the change belongs where it is deployed from.',
    '这份配置是只读的（OPENCLAW_CONFIG_READONLY），请在它的部署来源中修改。',
  ),
  outside: text(
    'The setting is in a file outside the config’s folder, which other bots may use too.',
    '该设置所在的文件不在配置文件夹内，其他机器人可能也在使用它。',
  ),
  'other-account': text(
    'A file of this config belongs to another account than the bot’s.',
    '这份配置中有文件不属于机器人的账户。',
  ),
  shared: text(
    'Changing this setting would change other parts of the config too.',
    '修改该设置会同时改变配置的其他部分。',
  ),
};

function instruction(edit: Edit): Text {
  const key = keyOf(edit.path);
  if ('add' in edit) return text(`add "${edit.add}" to ${key}`, `把 "${edit.add}" 加入 ${key}`);
  if ('remove' in edit)
    return text(`remove "${edit.remove}" from ${key}`, `把 "${edit.remove}" 从 ${key} 中删除`);
  if (edit.value === undefined) return text(`delete ${key}`, `删除 ${key}`);
  const value = JSON.stringify(edit.value);
  return text(`set ${key} to ${value}`, `把 ${key} 设为 ${value}`);
}

/** Names each file and line to change. */
export function editByHand(config: Config, edit: Edit, lineOf: (bytes: Buffer, edit: Edit) => number): Text {
  const { en, zh } = instruction(edit);
  const steps = fileEditsOf(config, edit).map(({ file, edit: inFile }) => {
    const bytes = config.contents.get(file);
    const line = bytes && orElse(() => lineOf(bytes, inFile), undefined);
    return line
      ? text(`In ${file}, line ${line}, ${en}.`, `在 ${file} 第 ${line} 行，${zh}。`)
      : text(`In ${file}, ${en}.`, `在 ${file} 中，${zh}。`);
  });
  return sentences(...steps);
}

const SEND_REPORT = text(
  'Its own reason is in the report. Send that to whoever set OpenClaw up.',
  '原因见报告，请把它发给部署 OpenClaw 的人。',
);

export const CONFIG_EDITS = {
  'config-not-ours': ({ obstacle, byHand }: { obstacle: WriteObstacle; byHand: Text }) =>
    words('none', OBSTACLES[obstacle], byHand),
  'config-changed': () =>
    words(
      'retry',
      text(
        'Someone else saved OpenClaw’s config just now, so it was not overwritten.',
        '刚才有人保存了 OpenClaw 的配置，因此没有覆盖它。',
      ),
      text('Try again.', '请重试。'),
    ),
  'config-invalid': () =>
    words(
      'copy-report',
      text('OpenClaw would reject its config with this change.', '这样修改后，OpenClaw 会拒绝这份配置。'),
      SEND_REPORT,
    ),
  'config-unchecked': () =>
    words(
      'copy-report',
      text(
        'OpenClaw could not check the change, so it was not made.',
        'OpenClaw 无法检查这项更改，因此没有执行。',
      ),
      SEND_REPORT,
    ),
  'changed-since-fix': ({ key }: { key: string }) =>
    words(
      'none',
      text(
        `Someone has changed ${key} since the fix, so nothing of the fix is left to undo.`,
        `修复之后有人改过 ${key}，因此已没有可撤销的内容。`,
      ),
      text('Their value stays. There is nothing to do.', '改过的值保持不变，无需处理。'),
    ),
  'last-allowed-plugin': () =>
    words(
      'none',
      text(
        'Feishu is now the only plugin in plugins.allow, and an empty list would allow every plugin.',
        '飞书现在是 plugins.allow 中唯一的插件，而名单为空时会允许所有插件。',
      ),
      text('To keep it from loading, add it to plugins.deny.', '如要阻止它加载，请把它加入 plugins.deny。'),
    ),
};
