import { Folder, Package } from 'lucide-react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { useReply } from '../state/manager';
import { deletePack, forgetFolder } from '../state/sources';
import { useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const WORDS = {
  folders: text('Folders you added', '你添加的文件夹'),
  foldersHint: text('Forgetting a folder changes nothing in it.', '“不再查找”不会改动文件夹里的任何内容。'),
  forget: text('Forget', '不再查找'),
  delete: text('Delete', '删除'),
  packs: text('Imported packs', '已导入的补丁包'),
};

export function Sources({ folders }: { folders: string[] }) {
  const t = useText();
  const scan = useStore((state) => state.scan);
  const reply = useReply('packs', {}, scan);
  const packs = reply?.ok ? reply.value : [];
  return (
    <>
      {folders.length > 0 && (
        <Section title={t(WORDS.folders)} hint={t(WORDS.foldersHint)}>
          {folders.map((path) => (
            <Row key={path} icon={<Folder aria-hidden />} title={<code>{path}</code>}>
              <Button onClick={() => void forgetFolder(path)}>{t(WORDS.forget)}</Button>
            </Row>
          ))}
        </Section>
      )}
      {packs.length > 0 && (
        <Section title={t(WORDS.packs)}>
          {packs.map(({ id, name, origin, versions }) => (
            <Row
              key={id}
              icon={<Package aria-hidden />}
              title={name}
              detail={`${versions.join(', ')} · ${origin}`}
            >
              <Button onClick={() => void deletePack(id)}>{t(WORDS.delete)}</Button>
            </Row>
          ))}
        </Section>
      )}
    </>
  );
}
