import { Folder } from 'lucide-react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { forgetFolder } from '../state/sources';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const WORDS = {
  title: text('Folders you added', '你添加的文件夹'),
  hint: text('Forgetting a folder changes nothing in it.', '“不再查找”不会改动文件夹里的任何内容。'),
  forget: text('Forget', '不再查找'),
};

export function Folders({ folders }: { folders: string[] }) {
  const t = useText();
  if (folders.length === 0) return null;
  return (
    <Section title={t(WORDS.title)} hint={t(WORDS.hint)}>
      {folders.map((path) => (
        <Row key={path} icon={<Folder aria-hidden />} title={<code>{path}</code>}>
          <Button onClick={() => void forgetFolder(path)}>{t(WORDS.forget)}</Button>
        </Row>
      ))}
    </Section>
  );
}
