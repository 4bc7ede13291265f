// After Feishu refuses a call: a link to the console page that fixes it, and a button that tests again.
import { sentences, text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { ACTIONS } from './ActionButton';
import { useText } from '../language/text';
import { useReply } from '../state/manager';
import { installOf, showTab, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { ConsoleLink } from './ConsoleLink';
import { startFeishuTest, useTestRun } from '../state/test-runs';
import { ASKING, costOf } from '../labels/feishu-test';

const WORDS = {
  notYet: text('The last check did not pass.', '上次检查未通过。'),
};

export function Recheck({ bot, link }: { bot: Bot; link?: string }) {
  const { id } = bot;
  const t = useText();
  const { running } = useTestRun(id);
  const costs = useReply('feishuCosts', { id });
  const hasFailed = useStore((state) =>
    installOf(state, bot)?.feishuTests.some(({ passed, contradicted }) => !passed && !contradicted),
  );
  const remarks = [...(hasFailed ? [WORDS.notYet] : []), ...(costs?.ok ? [costOf(costs.value.test)] : [])];
  function check() {
    showTab('test');
    void startFeishuTest(id);
  }
  return (
    <div className="remedy row">
      {link && <ConsoleLink link={link} />}
      <Button disabled={running !== undefined} onClick={check}>
        {t(ACTIONS.rescan)}
      </Button>
      <span className="grow">{t(running ? ASKING : sentences(...remarks))}</span>
    </div>
  );
}
