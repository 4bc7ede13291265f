import { useMemo, useState } from 'react';
import { sentences, text } from '../../app/common/text';
import type { Bot, CardSettings, Text } from '../../app/manager/api';
import {
  hasRequest,
  OPENING,
  previewMessages,
  scene,
  SCENE_IDS,
  type SceneId,
} from '../../patches/card/mockup/preview';
import { SettingsPanel } from '../card-settings/SettingsPanel';
import { useLanguage, useText } from '../language/text';
import { useCardSettings } from '../state/card-settings';
import { installOf, useStore } from '../state/store';
import { Choice } from '../ui/Choice';
import { useMediaQuery } from '../ui/media';
import { lengthOf, RECORDED_PLUGIN, recording, replay } from './before';
import { Chat } from './Chat';
import { usePlayback } from './playback';
import { PlaybackControls } from './PlaybackControls';
import { OPENING_VIEW, showcase } from './view';
import './Preview.css';

const SCENES: Record<SceneId, Text> = {
  quick: text('A quick question', '简单提问'),
  tools: text('A turn with tools', '使用工具'),
  plan: text('A long job with a plan', '按计划执行'),
  thinking: text('Thinking', '思考过程'),
  'failed-tool': text('A tool fails', '工具出错'),
  approval: text('An approval', '等待审批'),
  question: text('A question for you', '向你提问'),
  long: text('A long answer', '长回复分页'),
  'hand-over': text('Waiting for sub-agents', '等待子任务'),
  background: text('A background task', '后台任务'),
};

const LEAD_IN_MS = 3000;

const WORDS = {
  scene: text('Scene', '场景'),
  width: text('Width', '宽度'),
  phone: text('Phone', '手机'),
  desktop: text('Desktop', '电脑'),
  beside: text('Show', '显示'),
  compare: text('Compare', '前后对比'),
  settings: text('Card settings', '卡片设置'),
  before: text('Before', '安装前'),
  after: text('After', '安装后'),
  verbose: text('Each tool as a message', '逐条发送工具消息'),
  group: text('In a group', '在群聊中'),
  mockUp: text('A mock-up: Feishu looks a little different.', '效果示意，飞书中的实际样式略有不同。'),
  spedUp: (times: number) => text(`Sped up ${times} times.`, `已加速 ${times} 倍播放。`),
  stillWaits: text('“Before” is still waiting at the end.', '场景结束时，“安装前”仍在等待。'),
  provenance: text(
    `“Before” replays plugin ${RECORDED_PLUGIN}. “After” runs the card’s own code.`,
    `“安装前”回放的是 ${RECORDED_PLUGIN} 版插件的单聊记录，“安装后”由卡片自身的代码生成。`,
  ),
};

export function Preview({ bot }: { bot?: Bot }) {
  const t = useText();
  const language = useLanguage();
  const draft = useCardSettings(bot);
  const install = useStore((state) => installOf(state, bot));
  const isCompact = useMediaQuery('(max-width: 1139px)');
  const prefersReducedMotion = useMediaQuery('(prefers-reduced-motion: reduce)');
  const [view, setView] = useState(OPENING_VIEW);
  const [width, setWidth] = useState<'phone' | 'desktop'>('phone');
  // Beside "After", a small window has room for "Before" or for the settings.
  // Once the card is installed, the settings are what people come for.
  const [beside, setBeside] = useState<'compare' | 'settings'>(
    install?.patch?.by === 'us' ? 'settings' : 'compare',
  );
  const [verboseOverride, setVerbose] = useState<boolean>();
  const isVerbose = verboseOverride ?? bot?.verbose ?? false;

  // People write in their own language. Only the card's own words follow its setting.
  const { question, scripts, durationMs, speed } = useMemo(
    () => scene(view.scene, language),
    [view.scene, language],
  );
  const recorded = recording(view.scene, language, isVerbose);
  const playback = usePlayback(Math.max(durationMs, lengthOf(recorded)), OPENING.at);
  const { now } = playback;
  const { settings } = draft;
  const messages = previewMessages(scripts, { settings, chat: view.isGroup ? 'group' : 'direct' }, now);
  const notes = [WORDS.mockUp, ...(speed > 1 ? [WORDS.spedUp(speed)] : isCompact ? [] : [WORDS.provenance])];
  const showsBefore = !isCompact || beside === 'compare';
  const showsSettings = !isCompact || beside === 'settings';
  // A chat in which nothing happens would look like a bug in the preview.
  if (showsBefore && scripts.some(hasRequest)) notes.push(WORDS.stillWaits);

  function show(id: SceneId) {
    setView({ scene: id, isGroup: view.isGroup });
    if (prefersReducedMotion) playback.pause(Infinity);
    else playback.play(0);
  }

  function change(set: Partial<CardSettings>) {
    draft.change(set);
    const shown = showcase(set, settings, view);
    if (!shown) return;
    setView(shown.view);
    setBeside('settings');
    // The pace is visible only during playback.
    if (set.pace && !prefersReducedMotion) playback.play(shown.at - LEAD_IN_MS);
    else playback.pause(shown.at);
  }

  const segments = <Value extends 'compare' | 'settings' | 'phone' | 'desktop'>(...values: Value[]) =>
    values.map((value) => ({ value, label: t(WORDS[value]) }));
  const besideChoice = isCompact && (
    <Choice
      hideLabel
      label={t(WORDS.beside)}
      value={beside}
      onChange={setBeside}
      options={segments('compare', 'settings')}
    />
  );

  return (
    <div className="preview" data-settings={showsSettings}>
      <div className="preview-toolbar row">
        <select
          aria-label={t(WORDS.scene)}
          value={view.scene}
          onChange={(event) => show(event.target.value as SceneId)}
        >
          {SCENE_IDS.map((id) => (
            <option key={id} value={id}>
              {t(SCENES[id])}
            </option>
          ))}
        </select>
        <PlaybackControls {...playback} />
        {besideChoice || (
          <Choice
            hideLabel
            label={t(WORDS.width)}
            value={width}
            onChange={setWidth}
            options={segments('phone', 'desktop')}
          />
        )}
      </div>
      <div className="preview-chats" data-width={isCompact ? 'shared' : width} key={view.scene}>
        {showsBefore && (
          <Chat
            title={t(WORDS.before)}
            question={question}
            now={now}
            messages={replay(recorded, now)}
            option={{ label: t(WORDS.verbose), isOn: isVerbose, onChange: setVerbose }}
          />
        )}
        <Chat
          title={t(WORDS.after)}
          question={question}
          now={now}
          messages={messages}
          spotlight={view.spotlight}
          option={{
            label: t(WORDS.group),
            isOn: view.isGroup,
            onChange: (isGroup) => setView({ ...view, isGroup }),
          }}
        />
      </div>
      {showsSettings && <SettingsPanel draft={{ ...draft, change }} bot={bot} install={install} />}
      <p className="preview-note muted small">{t(sentences(...notes))}</p>
    </div>
  );
}
