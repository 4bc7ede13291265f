// The switch that has the system put the card back after an update, and who is told of it.
import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Bot, KeepOn as State, KeepOnRequest, Person, Problem } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { Time } from '../language/Time';
import { useReply, useStored } from '../state/manager';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Row, Section } from '../ui/Section';
import { ProblemNotice } from '../advice/AdviceNotice';

export const KEEP_ON = text('Keep it on', '自动保持');

const WORDS = {
  why: text('Each update of the Feishu plugin removes the card.', '飞书插件每次更新都会移除卡片。'),
  putBack: text('Put the card back by itself', '自动装回卡片'),
  how: (minutes: number) =>
    text(
      `The bot’s computer looks every ${minutes} minutes, even with this app closed. It checks the new version, puts the card back, and, where it can, restarts the bot once it is idle. It never undoes your own rollback.`,
      `机器人所在的电脑每 ${minutes} 分钟查看一次，关闭本应用也不影响。它会检查新版本、装回卡片，能重启的机器人会在空闲时重启。你自己回滚的，它不会装回。`,
    ),
  off: text('Off', '关'),
  on: text('On', '开'),
  saving: text('Saving…', '正在保存…'),
  lastRun: text('Last looked', '上次查看'),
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
const nameOf = ({ name, openId }: Person) => name ?? openId;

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
    <Row title={t(WORDS.tell)} detail={<span role="status">{t(detail)}</span>}>
      {known.length > 0 && (
        <Choice
          look="menu"
          label={t(WORDS.who)}
          value={tell?.openId ?? null}
          onChange={(openId) => change({ on: true, tell: openId })}
          options={[
            { value: null, label: t(WORDS.nobody) },
            ...known.map((person) => ({ value: person.openId, label: nameOf(person) })),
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

export function KeepOn({ bot: { id } }: { bot: Bot }) {
  const t = useText();
  const [saving, setSaving] = useState<Change | null>(null);
  const [refused, setRefused] = useState<{ to: Change; problem: Problem }>();
  const [read, save] = useStored('keepOn', { id }, refused);

  async function change(to: Change) {
    if (saving) return;
    setSaving(to);
    const reply = await save({ id, ...to });
    setRefused(reply.ok ? undefined : { to, problem: reply.problem });
    setSaving(null);
  }

  if (!read) return <p className="muted">{t(COMMON.loading)}</p>;
  if (!read.ok) return <ProblemNotice problem={read.problem} />;
  const state = read.value;
  return (
    <>
      {refused && !saving && (
        <ProblemNotice problem={refused.problem} again={() => void change(refused.to)} />
      )}
      <Section title={t(KEEP_ON)} hint={t(WORDS.why)}>
        <Row title={t(WORDS.putBack)} detail={t(WORDS.how(state.everyMinutes))}>
          {saving && (
            <span role="status" className="muted small">
              {t(WORDS.saving)}
            </span>
          )}
          <Choice
            hideLabel
            label={t(WORDS.putBack)}
            value={saving?.on ?? state.on}
            onChange={(on) => void change({ on })}
            options={[
              { value: false, label: t(WORDS.off) },
              { value: true, label: t(WORDS.on) },
            ]}
          />
        </Row>
        {state.on && (
          <>
            <Row title={t(WORDS.lastRun)}>
              {state.lastRunAt ? <Time at={state.lastRunAt} /> : t(WORDS.notYet)}
            </Row>
            <Recipient id={id} state={state} change={(to) => void change(to)} />
          </>
        )}
      </Section>
    </>
  );
}
