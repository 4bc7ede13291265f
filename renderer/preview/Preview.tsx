import { useMemo, useState } from 'react';
import type { Bot, Text } from '../../app/manager/api';
import { previewMessages, scene, SCENE_IDS, type SceneId } from '../../patches/card/mockup/preview';
import { text, useLanguage, useText } from '../language/text';
import { useCardSettings } from '../state/card-settings';
import { Choice } from '../ui/Choice';
import { useMedia } from '../ui/media';
import { lengthOf, RECORDED_PLUGIN, recording, replay } from './before';
import { Chat } from './Chat';
import { usePlayback } from './playback';
import { SettingsPanel } from './SettingsPanel';
import { Transport } from './Transport';
import './Preview.css';

const SCENES: Record<SceneId, Text> = {
  quick: text('A quick question', '简单提问'),
  tools: text('A turn with tools', '使用工具'),
  plan: text('A long job with a plan', '按计划执行的长任务'),
  thinking: text('Thinking', '思考过程'),
  'failed-tool': text('A tool fails', '工具出错'),
  long: text('A long answer', '长回复分页'),
  background: text('A background task', '后台任务'),
};

const WORDS = {
  scene: text('Scene', '场景'),
  width: text('Width', '宽度'),
  phone: text('Phone', '手机'),
  desktop: text('Desktop', '电脑'),
  before: text('Before', '安装前'),
  after: text('After', '安装后'),
  verbose: text('Verbose on', '开启 verbose'),
  group: text('In a group', '在群聊中'),
  mockUp: text('Mock-up', '效果示意'),
  provenance: text(
    `“Before” replays plugin ${RECORDED_PLUGIN}. “After” runs the card’s own code. Feishu looks a little different.`,
    `“安装前”回放的是与 ${RECORDED_PLUGIN} 版插件的单聊记录，“安装后”由卡片自身的代码生成。飞书中的实际样式会略有不同。`,
  ),
};

function Tick({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}) {
  return (
    <label>
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function Preview({ bot }: { bot?: Bot }) {
  const t = useText();
  const language = useLanguage();
  const draft = useCardSettings(bot);
  const isCompact = useMedia('(max-width: 1139px)');
  const prefersStill = useMedia('(prefers-reduced-motion: reduce)');
  const [sceneId, setSceneId] = useState<SceneId>('tools');
  const [width, setWidth] = useState<'phone' | 'desktop'>('phone');
  const [isVerbose, setVerbose] = useState(true);
  const [isGroup, setGroup] = useState(false);

  // People write in their own language. Only the card's own words follow its setting.
  const { question, scripts, durationMs } = useMemo(() => scene(sceneId, language), [sceneId, language]);
  const recorded = recording(sceneId, language, isVerbose);
  const playback = usePlayback(Math.max(durationMs, lengthOf(recorded)));
  const { now } = playback;
  const followAt = now < playback.duration ? now : null;
  const cards = previewMessages(
    scripts,
    { settings: draft.settings, chat: isGroup ? 'group' : 'direct' },
    now,
  );

  function show(id: SceneId) {
    setSceneId(id);
    if (prefersStill) playback.pause(Infinity);
    else playback.play(0);
  }

  return (
    <div className="preview" data-compact={isCompact}>
      <div className="preview-toolbar row">
        <span className="badge" data-tone="neutral">
          {t(WORDS.mockUp)}
        </span>
        <select
          aria-label={t(WORDS.scene)}
          value={sceneId}
          onChange={(event) => show(event.target.value as SceneId)}
        >
          {SCENE_IDS.map((id) => (
            <option key={id} value={id}>
              {t(SCENES[id])}
            </option>
          ))}
        </select>
        <Transport {...playback} />
        <Choice
          hideLabel
          label={t(WORDS.width)}
          value={width}
          onChange={setWidth}
          options={(['phone', 'desktop'] as const).map((value) => ({ value, label: t(WORDS[value]) }))}
        />
      </div>
      <div className="preview-chats" data-width={width} key={sceneId}>
        <Chat
          title={t(WORDS.before)}
          question={question}
          messages={replay(recorded, now)}
          followAt={followAt}
        >
          <Tick label={t(WORDS.verbose)} isOn={isVerbose} onChange={setVerbose} />
        </Chat>
        <Chat title={t(WORDS.after)} question={question} messages={cards} followAt={followAt}>
          <Tick label={t(WORDS.group)} isOn={isGroup} onChange={setGroup} />
        </Chat>
      </div>
      <SettingsPanel draft={draft} canSave={Boolean(bot?.stateDir)} isCompact={isCompact} />
      <p className="preview-note muted small">{t(WORDS.provenance)}</p>
    </div>
  );
}
