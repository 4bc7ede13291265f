// What the plugin's file is, by its hash, and the way back to the original.
import { FileCheck, FilePen, FileQuestion, type LucideIcon } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Install, Text } from '../../app/manager/api';
import { ActionButton } from '../advice/ActionButton';
import { useText } from '../language/text';
import { Row } from '../ui/Section';
import type { Tone } from '../ui/tone';

const SHORT_HASH = 12;

const WORDS = {
  file: ({ en, zh }: Text) => text(`Plugin file: ${en}`, `插件文件：${zh}`),
  fingerprint: text('Fingerprint', '指纹'),
  original: text('the original', '原始文件'),
  ours: text('ours, with the card', '已装本应用的卡片'),
  earlier: text('with an earlier card', '装有旧版卡片'),
  pack: (name: string) => text(`with the pack “${name}”`, `装有补丁包“${name}”`),
  edited: text('edited by someone else', '已被他人修改'),
  unchecked: text('a version that this app has not checked', '本应用尚未检查过的版本'),
  untouched: text('This app has nothing in it.', '其中没有本应用的改动。'),
  rollBack: text('“Roll back” restores the original.', '点击“回滚”即可还原。'),
  restore: text('A backup restores the original.', '可以用备份还原。'),
  reinstall: text('Reinstalling the plugin restores the original.', '重新安装插件即可还原。'),
};

function identify({ status, patch, published, situation }: Install): [Tone, LucideIcon, Text] {
  if (situation.kind === 'edited') return ['warn', FilePen, WORDS.edited];
  if (patch?.by === 'pack') return ['good', FileCheck, WORDS.pack(patch.name)];
  if (patch)
    return status === 'patched' ? ['good', FileCheck, WORDS.ours] : ['info', FileCheck, WORDS.earlier];
  if (status === 'pristine' || published) return ['neutral', FileCheck, WORDS.original];
  return ['neutral', FileQuestion, WORDS.unchecked];
}

function wayBack({ patch, canRollBack, situation }: Install): Text {
  if (situation.action === 'backups') return WORDS.restore;
  if (situation.kind === 'edited') return WORDS.reinstall;
  if (!patch) return WORDS.untouched;
  return canRollBack ? WORDS.rollBack : WORDS.reinstall;
}

export function FileRow({ install }: { install: Install }) {
  const t = useText();
  const [tone, Icon, identity] = identify(install);
  const { sha256, patch, situation } = install;
  return (
    <Row
      icon={<Icon data-tone={tone} aria-hidden />}
      title={t(WORDS.file(identity))}
      detail={
        <>
          {t(WORDS.fingerprint)} <code title={sha256}>{sha256.slice(0, SHORT_HASH)}</code> ·{' '}
          {t(wayBack(install))}
        </>
      }
    >
      {patch && situation.action !== 'backups' && <ActionButton action="backups" install={install} />}
    </Row>
  );
}
