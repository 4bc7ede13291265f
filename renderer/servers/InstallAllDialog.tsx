import { Eye, ListChecks, RotateCw } from 'lucide-react';
import { useState } from 'react';
import { text } from '../../app/common/text';
import { styleOf } from '../labels/situation-styles';
import { StatusLabel } from '../labels/StatusLabel';
import { useText } from '../language/text';
import { runOperation } from '../state/operations';
import { closeDialog, hideBulkReport, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Facts } from '../ui/Facts';
import { bulkTargetsOf, type BulkTarget } from './bulk-targets';
import { BulkBot } from './BulkBot';

const bots = (count: number) => (count === 1 ? '1 bot' : `${count} bots`);

const WORDS = {
  title: (count: number) => text(`Install on ${bots(count)}?`, `安装到 ${count} 个机器人？`),
  noneTicked: text('Tick the bots to install on', '请勾选要安装的机器人'),
  restarts: (count: number) =>
    text(
      `This restarts ${count > 0 ? bots(count) : 'no bot'}. A restart waits until the bot is idle, then takes it offline briefly.`,
      `这会重启 ${count} 个机器人。重启会等机器人空闲后再进行，期间它会短暂离线。`,
    ),
  leftAlone: text('Left as it is', '保持不变'),
  sequential: text(
    'One bot at a time, each backed up first. If the card breaks a bot, the rest are left as they are.',
    '逐个安装，每个都会先备份。如果卡片导致某个机器人出错，其余的就不再安装。',
  ),
  visible: text(
    'Everyone in a chat will see which tools a bot uses, as far as the settings in that bot’s preview allow.',
    '会话中的所有人都将看到机器人使用了哪些工具，详细程度取决于各自预览中的卡片设置。',
  ),
  all: text('Select all', '全选'),
  install: text('Install', '安装'),
  installAndRestart: text('Install and restart', '安装并重启'),
};

const RESTART_WORDS = {
  'by-us': text('Will be restarted', '将会重启'),
  'by-hand': text('May need a restart by hand', '可能需要手动重启'),
  none: text('Not running, so no restart', '未在运行，无需重启'),
};

const restartOf = ({ bot, request }: BulkTarget): keyof typeof RESTART_WORDS =>
  request.restart ? (bot.restartBy ? 'by-us' : 'by-hand') : 'none';

export function InstallAllDialog() {
  const t = useText();
  // The user agrees to these bots as they were when the dialog opened.
  const [targets] = useState(() => bulkTargetsOf(useStore.getState()));
  const [ticked, setTicked] = useState(targets);
  const restarts = ticked.filter((target) => restartOf(target) === 'by-us').length;
  const toggle = (target: BulkTarget) =>
    setTicked(targets.filter((other) => ticked.includes(other) !== (other === target)));

  function start() {
    if (ticked.length === 0) return;
    closeDialog();
    const installs = ticked.map(({ request }) => request);
    void runOperation('startBulkInstall', { installs }).then(() => hideBulkReport(false));
  }

  return (
    <Dialog
      title={t(ticked.length > 0 ? WORDS.title(ticked.length) : WORDS.noneTicked)}
      onSubmit={start}
      actions={
        <Button look="primary" type="submit" disabled={ticked.length === 0} data-autofocus>
          {t(ticked.some(({ request }) => request.restart) ? WORDS.installAndRestart : WORDS.install)}
        </Button>
      }
    >
      {/* No line comes or goes with a tick, so the boxes stay under the pointer. */}
      <Facts
        facts={[
          targets.some((target) => restartOf(target) === 'by-us') && {
            icon: RotateCw,
            words: WORDS.restarts(restarts),
          },
          { icon: ListChecks, words: WORDS.sequential },
          targets.some(({ install }) => install.firstInstall) && { icon: Eye, words: WORDS.visible },
        ]}
      />
      <label className="bulk-install-all row">
        <input
          type="checkbox"
          ref={(box) => {
            if (box) box.indeterminate = ticked.length > 0 && ticked.length < targets.length;
          }}
          checked={ticked.length === targets.length}
          onChange={(event) => setTicked(event.target.checked ? targets : [])}
        />
        {t(WORDS.all)}
      </label>
      <ul className="bulk-install">
        {targets.map((target) => (
          <li key={target.bot.id}>
            <label className="row">
              <input type="checkbox" checked={ticked.includes(target)} onChange={() => toggle(target)} />
              <BulkBot bot={target.bot} />
              <span className="bulk-install-lines">
                <StatusLabel {...styleOf({ ...target.bot, situation: target.install.situation })} />
                <span className="muted small">
                  {t(ticked.includes(target) ? RESTART_WORDS[restartOf(target)] : WORDS.leftAlone)}
                </span>
              </span>
            </label>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
