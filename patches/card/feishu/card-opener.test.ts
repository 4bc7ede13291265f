// Finding a card in the chat, where Feishu's list gives no card's id.
import { expect } from 'vitest';
import { scenario } from '../testing/fake-clock';
import { sleep } from './refusals';

for (const landed of [true, false]) {
  scenario(
    `a used-up card is not confused with another turn's that reads the same (arrived: ${landed})`,
    async (bot) => {
      const first = bot.dispatch().start();
      await sleep(1000);
      const { chatId } = first.messages[0];
      const faults = [
        { kind: 'refuse', code: 2200, status: 502, landed },
        { kind: 'refuse', code: 230099, msg: 'ErrCode: 200780; ErrMsg: card binding biz count over limit' },
      ];
      bot.feishu.fault = ({ op }) => (op === 'message.send' ? faults.shift() : undefined);
      const second = bot.dispatch({ chatId }).start();
      await sleep(10_000);
      await second.finish('Second answer');
      await first.finish('First answer');
      expect(first.texts).toEqual(['First answer', 'Second answer']);
      expect(bot.feishu.cards.filter(({ json }) => json.config.streaming_mode)).toEqual([]);
    },
  );
}
