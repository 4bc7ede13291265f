// test-card: tries the card on the real Feishu, sent to nobody or to one person.
import type { AccountTarget, FeishuTest, Install, Person, SampleButton } from '../../manager/api';
import { CLICK_THE_BUTTON, whyClickIsUnseen } from '../../manager/button-words';
import type { Invocation, CommandOutput } from '../invocation';
import { feishuTestJson, peopleJson } from '../json';
import { translate, t } from '../language';
import { EXIT, noteLines, ownCommand, toNote } from '../outcome';
import { print, printTable, warn } from '../terminal';

function listPeople(people: Person[]): CommandOutput {
  return {
    json: peopleJson(people),
    show() {
      printTable(people.map(({ openId, account, name }) => [openId, account, name ?? '']));
      if (people.length > 0) return;
      print(
        t(
          'The bot knows nobody yet. Write to it in Feishu first.',
          '机器人还不认识任何人。请先在飞书里给它发一条消息。',
        ),
      );
    },
  };
}

function printCost(calls: number, isSample: boolean): void {
  const what = isSample
    ? t('Sending a sample card.', '正在发送示例卡片。')
    : t('Testing with Feishu. Nothing is sent to any chat.', '正在用飞书测试，不会向任何会话发送内容。');
  const cost = t(
    `It takes up to ${calls} calls of Feishu’s monthly quota.`,
    `最多占用飞书每月额度中的 ${calls} 次调用。`,
  );
  warn(['dim', `${what} ${cost}`]);
}

function showButton(install: Install, { guide }: SampleButton, targetArgs: string[]): void {
  const unseen = whyClickIsUnseen(install);
  const status = ownCommand('status', ...targetArgs);
  print('\n', ['bold', translate(CLICK_THE_BUTTON)]);
  print(
    unseen
      ? translate(unseen)
      : t(
          `The bot answers in the chat, and this then says that buttons work:\n  ${status}`,
          `机器人会在会话中回复，之后这条命令也会显示按钮可用：\n  ${status}`,
        ),
  );
  print('\n', ['bold', translate(guide.title)]);
  guide.steps.forEach((step, index) => print(`  ${index + 1}. ${translate(step)}`));
  if (guide.link) print(`  ${guide.link}`);
}

function outputFor(run: Invocation, install: Install, test: FeishuTest): CommandOutput {
  const findings = test.findings.map(({ severity, link, ...advice }) => ({
    ...toNote(advice, run.targetArgs(install)),
    severity,
    account: advice.subject.account,
    link,
  }));
  const passed = run.options.to
    ? t('the sample was sent', '示例卡片已发送')
    : t('Feishu takes the card', '飞书接受卡片');
  return {
    json: feishuTestJson(test, findings),
    exitCode: test.passed ? EXIT.done : EXIT.failed,
    show() {
      for (const { account, appId } of test.accounts.filter((result) => result.passed)) {
        print(['bold', account], `  ${appId ?? ''}  `, ['green', passed]);
      }
      for (const { severity, link, ...note } of findings) {
        const label = severity === 'error' ? t('error:', '错误：') : t('warning:', '警告：');
        print(
          ...noteLines([severity === 'error' ? 'red' : 'yellow', label], {
            ...note,
            command: link ?? note.command,
          }),
        );
      }
      if (test.findings.some(({ action }) => action === 'copy-report'))
        print('\n', ['dim', test.report], '\n');
      print(t(`Calls made: ${test.calls}.`, `实际调用 ${test.calls} 次。`));
      if (test.button) showButton(install, test.button, run.targetArgs(install));
    },
  };
}

export async function testCard(run: Invocation): Promise<CommandOutput> {
  const { manager, options } = run;
  const { to, json } = options;
  const install = await run.singleStateDir();
  const target: AccountTarget = { id: install.id, account: options.account };
  if (options.people) return listPeople(await run.unwrapFor(install, manager.people(target)));

  const costs = await run.unwrapFor(install, manager.feishuCosts(target));
  const isSample = to !== undefined;
  if (!json) printCost(isSample ? costs.sample : costs.test, isSample);
  const result = isSample ? manager.sendSample({ ...target, to }) : manager.runFeishuTest(target);
  return outputFor(run, install, await run.unwrapFor(install, result));
}
