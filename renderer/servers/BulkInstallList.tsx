import { CircleAlert, CircleDashed, LoaderCircle, type LucideIcon } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Bot, BulkInstall, Text } from '../../app/manager/api';
import { SITUATION_WORDS } from '../../app/manager/situation-words';
import { DialogProblem } from '../advice/DialogProblem';
import { SITUATION_STYLES } from '../labels/situation-styles';
import { nameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { findBot, useStore } from '../state/store';
import type { Tone } from '../ui/tone';

const WORDS = {
  waiting: text('Waiting', '等待中'),
  installing: text('Installing…', '正在安装…'),
  installed: text('Installed', '已安装'),
  failed: text('Failed', '失败'),
  account: (name: string) => text(`Runs as the account ${name}`, `以账户 ${name} 运行`),
  notTried: text('Not tried', '未尝试'),
};

function statusOf(index: number, bot: Bot | undefined, bulkInstall?: BulkInstall): [Tone, LucideIcon, Text] {
  const result = bulkInstall?.results[index];
  if (result?.problem) return ['bad', CircleAlert, WORDS.failed];
  if (!bulkInstall || result) {
    const kind = bot?.situation.kind;
    return kind
      ? [...SITUATION_STYLES[kind], SITUATION_WORDS[kind].label]
      : ['neutral', CircleDashed, WORDS.installed];
  }
  if (bulkInstall.isOver) return ['neutral', CircleDashed, WORDS.notTried];
  if (index === bulkInstall.results.length) return ['info', LoaderCircle, WORDS.installing];
  return ['neutral', CircleDashed, WORDS.waiting];
}

function BotRow({ bot, index, bulkInstall }: { bot: Bot; index: number; bulkInstall?: BulkInstall }) {
  const t = useText();
  const latest = useStore((state) => findBot(state, bot.id));
  const [tone, Icon, words] = statusOf(index, latest, bulkInstall);
  return (
    <li className="stack">
      <div className="row">
        <span className="grow bulk-install-bot">
          <span className="clipped">{t(nameOf(bot))}</span>
          {bot.account !== null && (
            <span className="clipped muted small">{t(WORDS.account(bot.account))}</span>
          )}
        </span>
        <span className="bot-row-status small" data-tone={tone}>
          <Icon className={Icon === LoaderCircle ? 'spin' : undefined} aria-hidden />
          {t(words)}
        </span>
      </div>
      <DialogProblem problem={bulkInstall?.results[index]?.problem} />
    </li>
  );
}

/** Without `bulkInstall`, it lists the bots before the install begins. */
export function BulkInstallList({ bots, bulkInstall }: { bots: Bot[]; bulkInstall?: BulkInstall }) {
  return (
    <ul className="bulk-install" aria-live="polite">
      {bots.map((bot, index) => (
        <BotRow key={bot.id} bot={bot} index={index} bulkInstall={bulkInstall} />
      ))}
    </ul>
  );
}
