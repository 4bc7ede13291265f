import {
  CircleAlert,
  CircleDashed,
  Eye,
  ListChecks,
  LoaderCircle,
  RotateCw,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Bot, Text } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { LOOKS } from '../bot/looks';
import { nameOf } from '../bot/name';
import { restartCost } from '../bot/restart-cost';
import { DialogProblem } from '../dialogs/DialogProblem';
import { Facts } from '../dialogs/Facts';
import { text, useText } from '../language/text';
import { canRestart } from '../state/operations';
import { closeDialog, findBot, installOf, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import type { Tone } from '../ui/tone';
import { awaitsTheCard, installOnAll, type Progress } from './round';
import { SERVER_WORDS } from './words';

const WORDS = {
  title: (count: number) => text(`Install on ${count} bots?`, `安装到 ${count} 个机器人？`),
  running: (done: number, count: number) =>
    text(`Installing on ${done + 1} of ${count}…`, `正在安装第 ${done + 1} 个，共 ${count} 个…`),
  over: (done: number, count: number) =>
    text(`Installed on ${done} of ${count}`, `已安装 ${done} 个，共 ${count} 个`),
  inTurn: text(
    'One bot at a time, each backed up first. The first failure stops the rest.',
    '逐个安装，每个都会先备份。只要有一个失败，其余的就不再安装。',
  ),
  visible: text(
    'Everyone in a chat will see which tools a bot uses, as far as that bot’s card settings allow.',
    '会话中的所有人都将看到机器人使用了哪些工具，详细程度取决于各自的卡片设置。',
  ),
  cancel: text(
    'Cancel lets the bot in hand finish, and leaves the rest.',
    '取消后，当前的机器人会装完，其余的不再安装。',
  ),
  waiting: text('Waiting', '等待中'),
  installing: text('Installing…', '正在安装…'),
  installed: text('Installed', '已安装'),
  failed: text('Stopped here', '在此停止'),
  notTried: text('Not tried', '未尝试'),
  close: text('Close', '关闭'),
};

function standingOf(
  index: number,
  now: Bot | undefined,
  progress: Progress | null,
): [Tone, LucideIcon, Text] {
  if (!progress || index < progress.done) {
    const kind = now?.situation.kind;
    return kind ? [...LOOKS[kind], SITUATION_WORDS[kind].label] : ['neutral', CircleDashed, WORDS.installed];
  }
  if (index > progress.done)
    return ['neutral', CircleDashed, progress.isOver ? WORDS.notTried : WORDS.waiting];
  return progress.isOver ? ['bad', CircleAlert, WORDS.failed] : ['info', LoaderCircle, WORDS.installing];
}

function BotLine({ bot, index, progress }: { bot: Bot; index: number; progress: Progress | null }) {
  const t = useText();
  const now = useStore((state) => findBot(state, bot.id));
  const [tone, Icon, words] = standingOf(index, now, progress);
  return (
    <li className="row">
      <span className="grow clipped">{t(nameOf(bot))}</span>
      <span className="bot-row-status small" data-tone={tone}>
        <Icon className={Icon === LoaderCircle ? 'spin' : undefined} aria-hidden />
        {t(words)}
      </span>
    </li>
  );
}

/** What the user agrees to is these bots, as they were when asked. */
function dueNow() {
  const state = useStore.getState();
  return (state.scan?.bots ?? []).filter(awaitsTheCard).flatMap((bot) => {
    const install = installOf(state, bot);
    return install ? { bot, install } : [];
  });
}

export function InstallAllDialog() {
  const t = useText();
  const [due] = useState(dueNow);
  const [progress, setProgress] = useState<Progress | null>(null);
  const stopping = useRef<AbortController>(null);
  useEffect(() => () => stopping.current?.abort(), []);
  const installs = due.map(({ install }) => install);
  const costs = new Set(installs.filter(canRestart).map(restartCost));

  function submit() {
    if (progress?.isOver) closeDialog();
    if (progress) return;
    stopping.current = new AbortController();
    void installOnAll(installs, stopping.current.signal, setProgress);
  }

  const title = progress
    ? WORDS[progress.isOver ? 'over' : 'running'](progress.done, due.length)
    : WORDS.title(due.length);
  return (
    <Dialog
      title={t(title)}
      onSubmit={submit}
      actions={
        <Button look="primary" type="submit" disabled={progress?.isOver === false} data-autofocus>
          {t(progress?.isOver ? WORDS.close : SERVER_WORDS.installOnAll)}
        </Button>
      }
    >
      {!progress && (
        <Facts
          facts={[
            { icon: ListChecks, words: WORDS.inTurn },
            ...[...costs].map((words) => ({ icon: RotateCw, words })),
            installs.some(({ firstInstall }) => firstInstall) && { icon: Eye, words: WORDS.visible },
          ]}
        />
      )}
      <ul className="round" aria-live="polite">
        {due.map(({ bot }, index) => (
          <BotLine key={bot.id} bot={bot} index={index} progress={progress} />
        ))}
      </ul>
      {progress?.isOver === false && <p className="muted small">{t(WORDS.cancel)}</p>}
      <DialogProblem problem={progress?.problem} />
    </Dialog>
  );
}
