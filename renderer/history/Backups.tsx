import { FileCheck, FileClock, FileX } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Backup, Bot, Install, Text } from '../../app/manager/api';
import { ProblemNotice } from '../advice/AdviceNotice';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply } from '../state/manager';
import { isRunning, rollBack } from '../state/operations';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const WORDS = {
  title: text('Backups', '备份'),
  hint: text(
    'One is made before every change to the plugin, a restore included.',
    '每次改动插件前都会自动备份，还原也不例外。',
  ),
  none: text('No backups yet.', '还没有备份。'),
  restore: text('Restore', '还原'),
  same: text('Same as now', '与当前一致'),
  unusable: text('Cannot be restored', '无法还原'),
};

const KINDS: Record<Backup['kind'], Text> = {
  original: text('Original', '原始文件'),
  'current-patch': text('With the card', '装有卡片'),
  'earlier-patch': text('With an earlier card', '装有旧版卡片'),
  other: text('Changed by someone else', '经他人修改'),
  damaged: text('Damaged', '已损坏'),
};

function BackupRow({ backup, install, isBusy }: { backup: Backup; install: Install; isBusy: boolean }) {
  const t = useText();
  const { kind, version, at, name, size, sha256 } = backup;
  const Icon = kind === 'damaged' ? FileX : kind === 'original' ? FileCheck : FileClock;
  const obstacle = kind === 'damaged' ? WORDS.unusable : sha256 === install.sha256 && WORDS.same;
  const title = [t(KINDS[kind]), version].filter(Boolean).join(' ');
  return (
    <Row
      icon={<Icon aria-hidden />}
      title={title}
      detail={
        <span title={name}>
          <Time at={at} /> · {Math.ceil(size / 1024)} KB
        </span>
      }
    >
      {obstacle ? (
        <span className="badge" data-tone={kind === 'damaged' ? 'bad' : 'neutral'}>
          {t(obstacle)}
        </span>
      ) : (
        <Button
          aria-label={`${t(WORDS.restore)}: ${title}`}
          disabled={isBusy}
          onClick={() => void rollBack(install, name)}
        >
          {t(WORDS.restore)}
        </Button>
      )}
    </Row>
  );
}

export function Backups({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const reply = useReply('backups', { id: install.id }, install);
  if (!reply) return null;
  if (!reply.ok) return <ProblemNotice problem={reply.problem} install={install} />;
  return (
    <Section title={t(WORDS.title)} hint={t(WORDS.hint)}>
      {reply.value.length === 0 && <li className="muted">{t(WORDS.none)}</li>}
      {reply.value.map((backup) => (
        <BackupRow key={backup.name} backup={backup} install={install} isBusy={isRunning(bot.operation)} />
      ))}
    </Section>
  );
}
