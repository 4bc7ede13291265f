import { useEffect, useRef } from 'react';
import { text } from '../../app/common/text';
import { APP_VERSION } from '../../app/common/version';
import type { Preferences } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { OutcomeNotices } from '../operation/Outcome';
import { running } from '../operation/Running';
import { isRunning } from '../state/operations';
import { setPreferences } from '../state/preferences';
import { startPractice } from '../state/sources';
import { openDialog, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Choice } from '../ui/Choice';
import { Hero } from '../ui/Hero';
import { Row, Section } from '../ui/Section';
import { Folders } from './Folders';
import { Packs } from './Packs';

const WORDS = {
  general: text('General', '通用'),
  language: text('Language', '语言'),
  theme: text('Appearance', '外观'),
  system: text('System', '跟随系统'),
  light: text('Light', '浅色'),
  dark: text('Dark', '深色'),
  practice: text('Practice', '练习'),
  practiceBody: text('Try installing and rolling back on a spare copy.', '在一份副本上练习安装和回滚。'),
  practiceDetail: text('Your bots are not touched.', '不会影响你的机器人。'),
  startPractice: text('Start practice', '开始练习'),
  openPractice: text('Go on with practice', '继续练习'),
  leaving: text('Uninstall', '卸载'),
  removeBody: text(
    'Rolls back every bot, then deletes all that this app added.',
    '回滚所有机器人，并删除本应用添加的全部内容。',
  ),
  privacy: text('No telemetry.', '不收集任何数据。'),
};

function General({ preferences }: { preferences: Preferences }) {
  const t = useText();
  return (
    <Section title={t(WORDS.general)}>
      <Row title={t(WORDS.language)}>
        <Choice<Preferences['language']>
          hideLabel
          label={t(WORDS.language)}
          value={preferences.language}
          onChange={(language) => void setPreferences({ language })}
          options={[
            { value: 'system', label: t(WORDS.system) },
            { value: 'zh', label: '简体中文' },
            { value: 'en', label: 'English' },
          ]}
        />
      </Row>
      <Row title={t(WORDS.theme)}>
        <Choice
          hideLabel
          label={t(WORDS.theme)}
          value={preferences.theme}
          onChange={(theme) => void setPreferences({ theme })}
          options={(['system', 'light', 'dark'] as const).map((value) => ({ value, label: t(WORDS[value]) }))}
        />
      </Row>
    </Section>
  );
}

export function SettingsPage() {
  const t = useText();
  const preferences = useStore((state) => state.preferences);
  const operation = useStore((state) => state.scan?.operation);
  const hasPractice = useStore((state) => state.scan?.bots.some(({ practice }) => practice));
  const top = useRef<HTMLElement>(null);
  // The buttons that start an operation are far below where it is shown.
  useEffect(() => {
    top.current?.closest('main')?.scrollTo({ top: 0 });
  }, [operation?.id]);
  return (
    <>
      <header ref={top} className="page-title">
        <h1>{t(COMMON.settings)}</h1>
      </header>
      {isRunning(operation) ? (
        <Hero {...running(operation)} />
      ) : (
        operation && <OutcomeNotices operation={operation} />
      )}
      {preferences && <General preferences={preferences} />}
      <Folders folders={preferences?.folders ?? []} />
      <Section title={t(WORDS.practice)}>
        <Row title={t(WORDS.practiceBody)} detail={t(WORDS.practiceDetail)}>
          <Button disabled={isRunning(operation)} onClick={() => void startPractice()}>
            {t(hasPractice ? WORDS.openPractice : WORDS.startPractice)}
          </Button>
        </Row>
      </Section>
      <Packs />
      <Section title={t(WORDS.leaving)}>
        <Row title={t(WORDS.removeBody)}>
          <Button
            look="danger"
            disabled={isRunning(operation)}
            onClick={() => openDialog({ type: 'remove-all' })}
          >
            {t(COMMON.removeEverything)}
          </Button>
        </Row>
      </Section>
      <p className="muted small">
        {t(COMMON.app)} {APP_VERSION} · {t(WORDS.privacy)}
      </p>
    </>
  );
}
