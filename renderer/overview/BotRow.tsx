import { CircleCheck, CircleDashed, TriangleAlert } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Bot, Install, Text } from '../../app/manager/api';
import { MISS_RESULTS } from '../../app/manager/usage-words';
import { ActionButton } from '../advice/ActionButton';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { isRunning } from '../state/operations';
import { Row } from '../ui/Section';

const LAST_REPLY = text('Last reply: ', '最近一次回复：');

const GATEWAY: Record<Install['gateway'], Text> = {
  live: text('Running, with the card', '运行中，已加载卡片'),
  'restart-needed': text('Running, and needs a restart', '运行中，需要重启'),
  running: text('Running', '运行中'),
  unknown: text('Cannot tell whether it is running', '无法确定是否在运行'),
  'not-running': text('Not running', '未运行'),
};

const CONNECTION: Record<Install['connection'], Text> = {
  connected: text('Connected to Feishu', '已连接飞书'),
  disconnected: text('Not connected to Feishu', '未连接飞书'),
  unknown: text('Connection not confirmed', '连接尚未确认'),
};

function StateIcon({ install: { gateway, connection } }: { install: Install }) {
  if (connection === 'disconnected' || (gateway !== 'live' && gateway !== 'running'))
    return <TriangleAlert data-tone="warn" aria-hidden />;
  return connection === 'connected' ? (
    <CircleCheck data-tone="good" aria-hidden />
  ) : (
    <CircleDashed aria-hidden />
  );
}

/** Whether the bot runs, and is connected. */
export function BotRow({ bot, install }: { bot: Bot; install: Install }) {
  const t = useText();
  const { gateway, connection, lastTurn, situation } = install;
  const states = gateway === 'not-running' ? [GATEWAY[gateway]] : [GATEWAY[gateway], CONNECTION[connection]];
  return (
    <Row
      icon={<StateIcon install={install} />}
      title={states.map(t).join(' · ')}
      detail={
        lastTurn && (
          <>
            {t(LAST_REPLY)}
            <Time at={lastTurn.at} />
            {lastTurn.delivery !== 'card' && ` · ${t(MISS_RESULTS[lastTurn.delivery])}`}
          </>
        )
      }
    >
      {/* A restart that is needed is in the status box. */}
      {situation.others.includes('restart') && !isRunning(bot.operation) && (
        <ActionButton action="restart" install={install} />
      )}
    </Row>
  );
}
