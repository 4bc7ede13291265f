import { operationWords, startedBy } from '../../manager/operation-words';
import type { Invocation, CommandOutput } from '../invocation';
import { translate, t } from '../language';
import { print } from '../terminal';

export async function cancel(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const operation = (await run.scan()).bots.find(({ id }) => id === install.botId)?.operation;
  if (!operation || operation.outcome)
    return {
      json: { changed: false },
      show: () => print(t('Nothing is being done to this bot.', '此机器人没有正在进行的操作。')),
    };

  await run.unwrapFor(
    install,
    run.manager.controlOperation({ id: install.botId, operationId: operation.id, command: 'cancel' }),
  );
  return {
    json: { changed: true },
    show() {
      print(`${translate(operationWords(operation).running)} ${translate(startedBy(operation.by))}`);
      print(
        t(
          'It stops at its next safe point. A write or a restart that has begun is finished.',
          '它会在下一个安全的时机停止。已经开始的写入或重启会继续完成。',
        ),
      );
    },
  };
}
