import { useState } from 'react';
import { sentences, text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { useText } from '../language/text';
import { useReply } from '../state/manager';
import { closeDialog } from '../state/store';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Dialog } from '../ui/Dialog';
import { startFeishuTest } from '../state/test-runs';
import { costOf, nameOfPerson, SAMPLE } from '../labels/feishu-test';

const WORDS = {
  body: text(
    'One person gets a real card from the bot, which plays a made-up reply with the settings in “Card preview”, saved or not.',
    '机器人会给一个人发送一张真实的卡片，按“卡片预览”中的设置（无论是否已保存）演示一段虚构的回复。',
  ),
  looking: text('Looking up whom the bot knows…', '正在查找机器人认识的人…'),
  who: text('Send to', '接收人'),
  unnamed: text('The bot knows no name for this person.', '机器人不知道此人的姓名。'),
  account: (name: string) => text(`Account “${name}”.`, `账号“${name}”。`),
  missing: text(
    'If you are not listed, write to the bot in Feishu, then look again.',
    '如果名单里没有你，请先在飞书里给机器人发一条消息，再重新查找。',
  ),
  again: text('Look again', '重新查找'),
  send: text('Send', '发送'),
};

function Picker({ bot: { id }, lookAgain }: { bot: Bot; lookAgain: () => void }) {
  const t = useText();
  const costs = useReply('feishuCosts', { id });
  const reply = useReply('people', { id });
  // Nobody is chosen beforehand: the first in the list may be a customer.
  const [openId, setOpenId] = useState<string>();
  const people = reply?.ok ? reply.value : [];
  const chosen = people.find((person) => person.openId === openId);
  const hasAccounts = costs?.ok && costs.value.accounts.length > 1;
  return (
    <Dialog
      title={t(SAMPLE)}
      onSubmit={() => {
        if (!chosen) return;
        closeDialog();
        void startFeishuTest(id, chosen);
      }}
      actions={
        <>
          <Button disabled={!reply} onClick={lookAgain}>
            {t(WORDS.again)}
          </Button>
          <Button look="primary" type="submit" disabled={!chosen}>
            {t(WORDS.send)}
          </Button>
        </>
      }
    >
      <p className="muted">{t(sentences(WORDS.body, ...(costs?.ok ? [costOf(costs.value.sample)] : [])))}</p>
      {people.length > 0 && (
        <Choice
          look="list"
          label={t(WORDS.who)}
          value={openId}
          onChange={setOpenId}
          options={people.map((person) => ({
            value: person.openId,
            label: nameOfPerson(person),
            hint: t(
              sentences(
                ...(person.name ? [] : [WORDS.unnamed]),
                ...(hasAccounts ? [WORDS.account(person.account)] : []),
              ),
            ),
          }))}
        />
      )}
      {reply?.ok === false ? (
        <DialogProblem problem={reply.problem} />
      ) : (
        <p role="status">{t(reply ? WORDS.missing : WORDS.looking)}</p>
      )}
    </Dialog>
  );
}

export function SampleDialog({ bot }: { bot: Bot }) {
  const [looks, setLooks] = useState(0);
  return <Picker key={looks} bot={bot} lookAgain={() => setLooks(looks + 1)} />;
}
