import { CircleAlert, CircleDashed, LoaderCircle } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { text } from '../../app/common/text';
import type { Bot, BulkInstall, Problem } from '../../app/manager/api';
import { isCancellation } from '../../app/manager/attention';
import { DialogProblem } from '../advice/DialogProblem';
import { styleOf, type Style } from '../labels/situation-styles';
import { StatusLabel } from '../labels/StatusLabel';
import { useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { BulkBot } from './BulkBot';

const SHOW = text('Show this bot', '查看此机器人');

const STYLES = {
  waiting: { tone: 'neutral', icon: CircleDashed, label: text('Waiting', '等待中') },
  installing: { tone: 'info', icon: LoaderCircle, label: text('Installing…', '正在安装…') },
  installed: { tone: 'neutral', icon: CircleDashed, label: text('Installed', '已安装') },
  cancelled: { tone: 'warn', icon: CircleAlert, label: text('Cancelled', '已取消') },
  unknown: { tone: 'warn', icon: CircleAlert, label: text('Result unknown', '结果未知') },
  failed: { tone: 'bad', icon: CircleAlert, label: text('Failed', '失败') },
  'not-tried': { tone: 'neutral', icon: CircleDashed, label: text('Not tried', '未尝试') },
} satisfies Record<string, Style>;

interface Entry {
  bot: Bot;
  stage: keyof typeof STYLES;
  problem?: Problem | null;
  /** The last that was tried, with bots still left. */
  isWhereItStopped: boolean;
}

function entriesOf({ bots, results, isCancelled, isOver }: BulkInstall): Entry[] {
  function stageAt(index: number): Entry['stage'] {
    const result = results[index];
    if (result?.problem?.code === 'connection-lost') return 'unknown';
    if (result?.problem) return isCancellation(result.problem) ? 'cancelled' : 'failed';
    if (result) return 'installed';
    if (index === results.length && !isOver) return 'installing';
    return isOver || isCancelled ? 'not-tried' : 'waiting';
  }
  const entries = bots.map((bot, index) => ({
    bot,
    stage: stageAt(index),
    problem: results[index]?.problem,
    isWhereItStopped: isOver && index === results.length - 1 && results.length < bots.length,
  }));
  // A report leads with what is left to do.
  const rank = ({ isWhereItStopped, problem, stage }: Entry) =>
    [isWhereItStopped, Boolean(problem), stage === 'not-tried', true].indexOf(true);
  return isOver ? entries.sort((one, other) => rank(one) - rank(other)) : entries;
}

function BotRow({ entry, onShow }: { entry: Entry; onShow?: (id: string) => void }) {
  const t = useText();
  const { bot, stage, problem, isWhereItStopped } = entry;
  const latest = useStore((state) => findBot(state, bot.id));
  const style = stage === 'installed' && latest ? styleOf(latest) : STYLES[stage];
  const isWorthALook = isWhereItStopped || style.tone === 'warn' || style.tone === 'bad';
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (stage === 'installing') row.current?.scrollIntoView({ block: 'center' });
  }, [stage]);
  return (
    <li ref={row} className="stack">
      <div className="row">
        <BulkBot bot={bot} />
        <StatusLabel {...style} />
        {onShow && isWorthALook && <Button onClick={() => onShow(bot.id)}>{t(SHOW)}</Button>}
      </div>
      <DialogProblem problem={problem} />
    </li>
  );
}

/** With `onShow`, the bots that are worth a look have a button for it. */
export function BulkInstallList({
  bulkInstall,
  onShow,
}: {
  bulkInstall: BulkInstall;
  onShow?: (id: string) => void;
}) {
  return (
    // It takes the focus, so that the keys can scroll it.
    <ul className="bulk-install" aria-live="polite" tabIndex={0}>
      {entriesOf(bulkInstall).map((entry) => (
        <BotRow key={entry.bot.id} entry={entry} onShow={onShow} />
      ))}
    </ul>
  );
}
