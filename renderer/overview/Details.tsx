import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { text } from '../../app/common/text';
import type { Bot, Install, Text } from '../../app/manager/api';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { CopyButton } from '../ui/CopyButton';
import { Row, Section } from '../ui/Section';
import { ActionButton } from '../advice/ActionButton';
import { Copies } from './Copies';
import { Maintenance } from './Maintenance';

const WORDS = {
  title: text('Details', '详情'),
  contents: text(
    'Versions, fingerprints, folders, the report for support, and removal',
    '版本、指纹、文件夹、诊断报告与移除',
  ),
  plugin: text('Versions', '版本'),
  version: text('Feishu plugin', '飞书插件'),
  patch: text('Card', '卡片'),
  host: text('OpenClaw', 'OpenClaw'),
  hostUnknown: text('Its version is not known', '版本未知'),
  together: text('Tested by us with this plugin', '我们已测试过此搭配'),
  notTogether: text('Not tested by us with this plugin', '我们未测试过此搭配'),
  hashes: text('Fingerprints (SHA-256)', '指纹（SHA-256）'),
  hashesHint: text(
    'Each version of a file has its own fingerprint. Only a file whose fingerprint is known is ever changed.',
    '文件的每个版本都有独一无二的指纹。只有指纹已知的文件才会被改动。',
  ),
  found: text('Found', '实际'),
  original: text('Expected, original', '预期：原始文件'),
  patched: text('Expected, with the card', '预期：安装卡片后'),
  matches: text('Matches', '一致'),
  places: text('Location', '位置'),
  stateDir: text('OpenClaw folder', 'OpenClaw 文件夹'),
  bundle: text('Plugin file', '插件文件'),
  copy: ({ en, zh }: Text) => text(`Copy: ${en}`, `复制：${zh}`),
};

const SUPPORT = {
  tested: text('Supported', '已支持'),
  'checked-here': text('Checked on this computer', '已在本机检查'),
  none: text('Not checked yet', '尚未检查'),
};

function patchWords({ patch, status }: Install): Text {
  if (!patch)
    return status === 'unknown' ? text('None that we know', '未发现') : text('Not installed', '未安装');
  if (patch.by === 'pack') return text(`From the pack ${patch.name}`, `来自补丁包 ${patch.name}`);
  if (patch.by === 'shell-installer')
    return text('From the shell installer (install.sh)', '来自安装脚本（install.sh）');
  return text(`Revision ${patch.revision}`, `第 ${patch.revision} 版`);
}

interface CopyableProps {
  name: Text;
  value: string;
  matches?: boolean;
  children?: ReactNode;
}

function Copyable({ name, value, matches, children }: CopyableProps) {
  const t = useText();
  const title = (
    <span className="row">
      {t(name)}
      {matches && (
        <span className="badge" data-tone="good">
          {t(WORDS.matches)}
        </span>
      )}
    </span>
  );
  return (
    <Row title={title} detail={<code>{value}</code>}>
      {children}
      <CopyButton iconOnly label={t(WORDS.copy(name))} value={value} />
    </Row>
  );
}

function Plugin({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const { sha256, expected, support, testedTogether } = install;
  const { hostVersion } = bot;
  return (
    <>
      <Section title={t(WORDS.plugin)}>
        <Row title={t(WORDS.version)} detail={install.version}>
          <span className="badge" data-tone={support ? 'good' : 'warn'}>
            {t(SUPPORT[support ?? 'none'])}
          </span>
        </Row>
        {bot.stateDir && !bot.practice && (
          <Row title={t(WORDS.host)} detail={hostVersion ?? t(WORDS.hostUnknown)}>
            {hostVersion && (
              <span className="badge" data-tone={testedTogether ? 'good' : 'neutral'}>
                {t(testedTogether ? WORDS.together : WORDS.notTogether)}
              </span>
            )}
          </Row>
        )}
        <Row title={t(WORDS.patch)} detail={t(patchWords(install))} />
      </Section>
      <Section title={t(WORDS.hashes)} hint={t(WORDS.hashesHint)}>
        <Copyable name={WORDS.found} value={sha256} />
        {expected && (
          <>
            <Copyable
              name={WORDS.original}
              value={expected.pristine}
              matches={expected.pristine === sha256}
            />
            <Copyable name={WORDS.patched} value={expected.patched} matches={expected.patched === sha256} />
          </>
        )}
      </Section>
    </>
  );
}

function Contents({ bot, install }: { bot: Bot; install: Install | undefined }) {
  const t = useText();
  return (
    <>
      {install && <Plugin bot={bot} install={install} />}
      <Section title={t(WORDS.places)}>
        {bot.stateDir && <Copyable name={WORDS.stateDir} value={bot.stateDir} />}
        {install && (
          <Copyable name={WORDS.bundle} value={install.bundle}>
            {bridge.desktop && !bot.machineId && <ActionButton action="show-folder" install={install} />}
          </Copyable>
        )}
      </Section>
      <Copies bot={bot} install={install} />
      <Maintenance bot={bot} />
    </>
  );
}

export function Details({ bot, install }: { bot: Bot; install: Install | undefined }) {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="overview-details" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        <strong>{t(WORDS.title)}</strong>
        <span className="muted small">{t(WORDS.contents)}</span>
      </summary>
      <div className="stack">{isOpen && <Contents bot={bot} install={install} />}</div>
    </details>
  );
}
