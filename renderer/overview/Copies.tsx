import { sentences, text } from '../../app/common/text';
import type { Bot, Install, Text } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { isRunning } from '../state/operations';
import { chooseForBot, openDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Row, Section } from '../ui/Section';

const WORDS = {
  title: text('Other copies of the plugin', '插件的其他副本'),
  retired: text('Left over from an update, and not in use.', '更新后遗留的副本，未在使用。'),
  shadowed: text('Not in use: OpenClaw loads another.', '未在使用：OpenClaw 加载的是另一个副本。'),
  inDoubt: text('OpenClaw may be loading this one.', 'OpenClaw 加载的也可能是这个副本。'),
  patched: text('It still has the card.', '其中仍装有卡片。'),
  choose: text('Work on this copy', '改用此副本'),
};

function describe({ inactiveReason, patch }: Install): Text {
  const use = WORDS[inactiveReason ?? 'inDoubt'];
  return patch ? sentences(use, WORDS.patched) : use;
}

/** The bot's copies other than the one that its page is about. */
export function Copies({ bot, install }: { bot: Bot; install: Install | undefined }) {
  const t = useText();
  const installs = useStore((state) => state.scan?.installs);
  const others = installs?.filter(({ id, botId }) => botId === bot.id && id !== install?.id) ?? [];
  if (others.length === 0) return null;
  const isBusy = isRunning(bot.operation);
  return (
    <Section title={t(WORDS.title)}>
      {others.map((copy) => (
        <Row
          key={copy.id}
          title={`${copy.version} · ${t(describe(copy))}`}
          detail={<code>{copy.pluginRoot}</code>}
        >
          {copy.active === null && (
            <Button disabled={isBusy} onClick={() => chooseForBot('copyChoices', bot.id, copy.id)}>
              {t(WORDS.choose)}
            </Button>
          )}
          {copy.active === false && copy.canRollBack && (
            <Button
              disabled={isBusy}
              onClick={() => openDialog({ type: 'remove', id: bot.id, copyId: copy.id })}
            >
              {t(COMMON.remove)}
            </Button>
          )}
        </Row>
      ))}
    </Section>
  );
}
