import { text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { useStored } from '../state/manager';
import { isRunning } from '../state/operations';
import { openDialog, showProblem } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';
import { ActionButton } from '../advice/ActionButton';

const WORDS = {
  title: text('Help and upkeep', '求助与维护'),
  report: text('Report', '诊断报告'),
  reportBody: text(
    'What support needs to know. It holds no secrets.',
    '包含排查问题所需的信息，不含任何密钥。',
  ),
  skill: text('Ask the bot', '直接问机器人'),
  skillBody: text(
    'A read-only skill, so that you can ask in Feishu whether the card is on.',
    '添加一个只读技能，之后可以在飞书里询问卡片是否生效。',
  ),
  addSkill: text('Add skill', '添加技能'),
  removeSkill: text('Remove skill', '移除技能'),
  added: text(
    'The skill is added. In a new chat, ask the bot whether the card is on.',
    '技能已添加。在新会话中即可询问机器人卡片是否生效。',
  ),
  remove: text('Remove from this bot', '从此机器人移除'),
  removeBody: text('Rolls back, then deletes the backups and settings.', '先回滚，再删除备份和设置。'),
};

function Skill({ bot }: { bot: Bot }) {
  const t = useText();
  const { id } = bot;
  const [read, save] = useStored('skill', { id }, bot.situation);
  const isAdded = read?.ok === true && read.value.present;

  async function toggle() {
    const reply = await save({ id, present: !isAdded });
    if (!reply.ok) showProblem(reply.problem);
  }

  return (
    <Row
      title={t(WORDS.skill)}
      detail={<span role="status">{t(isAdded ? WORDS.added : WORDS.skillBody)}</span>}
    >
      <Button disabled={!read} onClick={() => void toggle()}>
        {t(isAdded ? WORDS.removeSkill : WORDS.addSkill)}
      </Button>
    </Row>
  );
}

export function Maintenance({ bot }: { bot: Bot }) {
  const t = useText();
  const { id } = bot;
  return (
    <Section title={t(WORDS.title)}>
      <Row title={t(WORDS.report)} detail={t(WORDS.reportBody)}>
        <ActionButton action="copy-report" subject={{ bot: id }} />
      </Row>
      {bot.stateDir && <Skill bot={bot} />}
      <Row title={t(WORDS.remove)} detail={t(WORDS.removeBody)}>
        <Button
          look="danger"
          disabled={isRunning(bot.operation)}
          onClick={() => openDialog({ type: 'remove', id })}
        >
          {t(COMMON.remove)}
        </Button>
      </Row>
    </Section>
  );
}
