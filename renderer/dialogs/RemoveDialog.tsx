import { text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { nameOf } from '../labels/bot-name';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { runOperation } from '../state/operations';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

const SCOPES = {
  all: {
    title: () => text('Remove everything?', '全部移除？'),
    body: text(
      'Every bot is rolled back, on your servers too. Then the backups, card settings, activity, undeliverable answers, imported packs and this app’s settings are deleted.',
      '所有机器人（包括服务器上的）都会回滚，随后删除备份、卡片设置、操作记录、无法送达的回复、已导入的补丁包和本应用的设置。',
    ),
  },
  bot: {
    title: (name: string) => text(`Remove from ${name}?`, `从“${name}”移除？`),
    body: text(
      'The plugin is rolled back. Then its backups, card settings, activity and undeliverable answers are deleted.',
      '插件会先回滚，随后删除它的备份、卡片设置、操作记录和无法送达的回复。',
    ),
  },
  copy: {
    title: () => text('Remove from this copy?', '从此副本移除？'),
    body: text(
      'This copy is rolled back, and its backups are deleted. The bot, its card and its settings stay as they are.',
      '此副本会回滚，并删除它的备份。机器人正在使用的卡片和设置不受影响。',
    ),
  },
};

const WORDS = {
  kept: text(
    'OpenClaw and its own settings stay as they are. This cannot be undone.',
    'OpenClaw 及其自身的设置不受影响。此操作无法撤销。',
  ),
  remove: text('Remove', '移除'),
};

/** With no bot, it removes everything. */
export function RemoveDialog({ bot, copyId }: { bot?: Bot; copyId?: string }) {
  const t = useText();
  const { title, body } = SCOPES[copyId ? 'copy' : bot ? 'bot' : 'all'];

  function confirm() {
    closeDialog();
    void runOperation('remove', bot ? { id: copyId ?? bot.id } : {});
  }

  return (
    <Dialog
      title={t(title(bot ? t(nameOf(bot)) : ''))}
      actions={
        <Button look="danger" onClick={confirm}>
          {t(bot ? WORDS.remove : COMMON.removeEverything)}
        </Button>
      }
    >
      <p>{t(body)}</p>
      <p className="muted">{t(WORDS.kept)}</p>
    </Dialog>
  );
}
