import { text } from '../../app/common/text';
import type { Scan, SearchSource, Text } from '../../app/manager/api';
import { useText } from '../language/text';
import { Row, Section } from '../ui/Section';

type Places = Scan['searched'];

const TITLE = text('Folders searched', '已查找的文件夹');

const SOURCES: Record<SearchSource, Text> = {
  default: text('OpenClaw’s usual folder', 'OpenClaw 的默认文件夹'),
  profile: text('An OpenClaw profile', 'OpenClaw 的配置档'),
  legacy: text('An earlier name of OpenClaw', 'OpenClaw 旧名称的文件夹'),
  environment: text('Named by an environment variable', '由环境变量指定'),
  service: text('Named by a background service', '由后台服务指定'),
  added: text('Added by you', '由你添加'),
  practice: text('For practice', '练习用'),
};

const OUTCOMES: Record<Places[number]['outcome'], Text> = {
  found: text('Found', '已找到'),
  'no-plugin': text('No Feishu plugin', '没有飞书插件'),
  missing: text('Does not exist', '不存在'),
  unreadable: text('Cannot be read', '无法读取'),
};

export function SearchedPlaces({ places }: { places: Places }) {
  const t = useText();
  return (
    <Section title={t(TITLE)}>
      {places.map(({ path, source, outcome }) => (
        <Row key={source + path} title={<code>{path}</code>} detail={t(SOURCES[source])}>
          <span className="badge" data-tone={outcome === 'unreadable' ? 'warn' : 'neutral'}>
            {t(OUTCOMES[outcome])}
          </span>
        </Row>
      ))}
    </Section>
  );
}
