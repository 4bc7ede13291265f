import { text } from '../../app/common/text';
import type { Bot } from '../../app/manager/api';
import { machineNameOf, shortNameOf } from '../labels/bot-name';
import { useText } from '../language/text';
import { useStore } from '../state/store';
import './bulk-install.css';

const runsAs = (account: string) => text(`Runs as the account ${account}`, `以账户 ${account} 运行`);

/** A bot's name, above all that tells it from its namesakes. */
export function BulkBot({ bot }: { bot: Bot }) {
  const t = useText();
  const hasMachines = useStore(({ scan }) => Boolean(scan?.machines?.length));
  const { hint, account } = bot;
  const place = [hasMachines && t(machineNameOf(bot)), hint, account !== null && t(runsAs(account))];
  return (
    <span className="grow bulk-install-lines">
      <strong className="clipped">{t(shortNameOf(bot))}</strong>
      <span className="muted small">{place.filter(Boolean).join(' · ')}</span>
    </span>
  );
}
