// Closing a card that no turn writes any more, and whose state is not known.
import type { CardView } from '../view/card-json';
import { grey } from '../view/escape';
import type { CardEntity } from './card-entity';
import { stopsEverything, type Failure } from './refusals';
import { batchWrite, settingsWrite, type Part } from './writes';

/**
 * One try. Each change has its own call, so that one which Feishu refuses does not take the others with it.
 * Resolves to the failure, if it calls for a later try: the card is then left on the list of open cards.
 */
export async function closeStray(
  entity: CardEntity,
  status: string,
  { erasesText = false } = {},
): Promise<Failure | undefined> {
  const view: CardView = { content: '', status: grey(status), summary: status, streaming: false };
  const batches: Part[][] = [erasesText ? ['content', 'status'] : ['status']];
  if (entity.hasButton) batches.push(['controls']);
  entity.list();
  // Streaming ends first: past its ten minutes, the first write to a card may be refused whatever it is.
  const ending = settingsWrite(view);
  const writes = [ending, ...batches.map((parts) => batchWrite(view, parts))];
  for (const write of writes) {
    let result = await entity.write(write);
    if (!result.ok && result.trouble === 'expired') result = await entity.write(write);
    if (result.ok) continue;
    if (stopsEverything(result)) return (entity.unlist('leave'), result);
    if (result.trouble === 'gone') break;
    // Nobody comes back to this card, so its streaming gets one more try.
    if (write === ending) writes.push({ ...ending });
  }
  entity.unlist('forget');
  return undefined;
}
