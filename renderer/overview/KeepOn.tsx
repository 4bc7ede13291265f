// The switch that has the system put the card back after an update, and who is told of it.
import { MessageSquare, Shield, ShieldOff } from 'lucide-react';
import { useState } from 'react';
import { sentences, text } from '../../app/common/text';
import { reasonFor } from '../../app/manager/activity-reasons';
import type { Bot, KeepOn as State, KeepOnRequest, Problem } from '../../app/manager/api';
import { nameOfPerson } from '../labels/feishu-test';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useMinuteTick } from '../state/clock';
import { useReply, useStored } from '../state/manager';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Row } from '../ui/Section';
import { ProblemNotice } from '../advice/AdviceNotice';

const WORDS = {
  title: text('Keep it on', '自动保持'),
  why: text(
    'Each update of the Feishu plugin removes the card. This puts it back and restarts the bot once it is idle, even with this app closed.',
    '飞书插件每次更新都会移除卡片。开启后会自动装回，并在机器人空闲时重启，关闭本应用也不影响。',
  ),
  every: (minutes: number) => text(`Looks every ${minutes} minutes.`, `每 ${minutes} 分钟查看一次。`),
  done: {
    patch: text('Put the card back: ', '已装回卡片：'),
    restart: text('Restarted the bot: ', '已重启机器人：'),
  },
  failed: {
    patch: text('Could not put the card back: ', '未能装回卡片：'),
    restart: text('The restart did not succeed: ', '重启未成功：'),
  },
  nothingToDo: text('Nothing needed doing.', '无需任何操作。'),
  off: text('Off', '关'),
  on: text('On', '开'),
  saving: text('Saving…', '正在保存…'),
  lastRun: text('Last looked: ', '上次查看：'),
  notYet: text('Not yet', '尚未查看'),
  tell: text('Tell me in Feishu', '通过飞书告诉我'),
  tellBody: text(
    'One message when the card has been put back, or could not be.',
    '卡片已装回或未能装回时，发一条消息给你。',
  ),
  undelivered: text(
    'The last message could not be sent. “Test with Feishu” says why.',
    '上一条消息未能发出。可以通过“用飞书测试”查明原因。',
  ),
  choose: text('Choose who…', '选择接收人…'),
  who: text('Send to', '接收人'),
  nobody: text('Nobody', '不通知'),
  knowsNobody: text(
    'The bot knows nobody yet. Write to it in Feishu, then choose again.',
    '机器人还不认识任何人。请先在飞书里给它发一条消息，再重新选择。',
  ),
};

type Change = Omit<KeepOnRequest, 'id'>;

function Recipient({ id, state, change }: { id: string; state: State; change: (to: Change) => void }) {
  const t = useText();
  // Listing people starts a process of OpenClaw's, so it waits for a click.
  const [clicks, setClicks] = useState(0);
  const people = useReply('people', clicks > 0 ? { id } : null, clicks);
  const listed = people?.ok ? people.value : [];
  const { tell, lastMessage } = state;
  const known = tell && !listed.some(({ openId }) => openId === tell.openId) ? [tell, ...listed] : listed;
  const body = lastMessage?.delivered === false ? WORDS.undelivered : WORDS.tellBody;
  const detail =
    people?.ok === false ? people.problem.what : people && known.length === 0 ? WORDS.knowsNobody : body;
  const isLoading = clicks > 0 && !people;

  return (
    <Row
      icon={<MessageSquare aria-hidden />}
      title={t(WORDS.tell)}
      detail={<span role="status">{t(detail)}</span>}
    >
      {known.length > 0 && (
        <Choice
          look="menu"
          label={t(WORDS.who)}
          value={tell?.openId ?? null}
          onChange={(openId) => change({ on: true, tell: openId })}
          options={[
            { value: null, label: t(WORDS.nobody) },
            ...known.map((person) => ({ value: person.openId, label: nameOfPerson(person) })),
          ]}
        />
      )}
      {listed.length === 0 && (
        <Button onClick={() => setClicks(clicks + 1)} disabled={isLoading}>
          {t(isLoading ? COMMON.loading : WORDS.choose)}
        </Button>
      )}
    </Row>
  );
}

const isFailure = (result: State['lastResult']) => result !== null && result.outcome !== 'done';

function LastResult({ state: { everyMinutes, lastRunAt, lastResult } }: { state: State }) {
  const t = useText();
  const hasFailed = isFailure(lastResult);
  const reason = lastResult && reasonFor(lastResult.outcome);
  return (
    <>
      <div>
        {t(sentences(WORDS.every(everyMinutes), WORDS.lastRun))}
        {lastRunAt ? <Time at={lastRunAt} /> : t(WORDS.notYet)}
      </div>
      {lastResult ? (
        <div className="overview-warning" data-tone={hasFailed ? 'warn' : undefined}>
          {t(WORDS[hasFailed ? 'failed' : 'done'][lastResult.goal])}
          {reason && `${t(reason)} · `}
          <Time at={lastResult.at} />
        </div>
      ) : (
        lastRunAt && t(WORDS.nothingToDo)
      )}
    </>
  );
}

/** Rows for a section. */
export function KeepOn({ bot: { id, operation } }: { bot: Bot }) {
  const t = useText();
  /** The last thing asked for, until it is saved. */
  const [wanted, setWanted] = useState<Change>();
  const [refused, setRefused] = useState<{ to: Change; problem: Problem }>();
  // Reading starts the scheduler's program, so a chat turn must not cause it.
  const refreshKey = [
    useMinuteTick(),
    operation?.id,
    operation?.outcome === null,
    refused?.problem.code,
  ].join();
  const [read, save] = useStored('keepOn', { id }, refreshKey);

  async function change(to: Change) {
    setWanted(to);
    const reply = await save({ id, ...to });
    setRefused(reply.ok ? undefined : { to, problem: reply.problem });
    setWanted((last) => (last === to ? undefined : last));
  }

  const state = read?.ok ? read.value : undefined;
  const problem = read?.ok === false ? read.problem : !wanted && refused?.problem;
  return (
    <>
      <Row
        icon={
          state?.on ? (
            <Shield data-tone={isFailure(state.lastResult) ? 'warn' : 'good'} aria-hidden />
          ) : (
            <ShieldOff aria-hidden />
          )
        }
        title={t(WORDS.title)}
        detail={state?.on ? <LastResult state={state} /> : t(WORDS.why)}
      >
        {(wanted ?? !read) && (
          <span role="status" className="muted small">
            {t(wanted ? WORDS.saving : COMMON.loading)}
          </span>
        )}
        {state && (
          <Choice
            hideLabel
            label={t(WORDS.title)}
            value={wanted?.on ?? state.on}
            onChange={(on) => void change({ on })}
            options={[
              { value: false, label: t(WORDS.off) },
              { value: true, label: t(WORDS.on) },
            ]}
          />
        )}
      </Row>
      {problem && (
        <li>
          <div className="grow">
            <ProblemNotice problem={problem} again={refused && (() => void change(refused.to))} />
          </div>
        </li>
      )}
      {state?.on && <Recipient id={id} state={state} change={(to) => void change(to)} />}
    </>
  );
}
