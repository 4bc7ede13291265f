// The button for the action that a piece of advice recommends.
import { text } from '../../app/common/text';
import type { Action, Install, Problem, Text } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { canRestart, runOperation, repair, rollBack } from '../state/operations';
import { rescan } from '../state/scan';
import { forgetFolder } from '../state/sources';
import { openDialog, showTab } from '../state/store';
import { Button, type ButtonProps } from '../ui/Button';
import { CopyButton } from '../ui/CopyButton';

/** The others take more than a button, and are drawn by the notice itself. */
type Clickable = Exclude<Action, 'none' | 'copy-command' | 'test-feishu'>;

export const ACTIONS: Record<Clickable, Text> = {
  install: text('Install', '安装'),
  update: text('Update', '更新'),
  repair: text('Put it back', '装回卡片'),
  restart: text('Restart', '重启'),
  adopt: text('Check compatibility', '检查兼容性'),
  rollback: text('Roll back', '回滚'),
  backups: text('Show backups', '查看备份'),
  rescan: text('Check again', '重新检查'),
  retry: text('Try again', '重试'),
  consent: text('Continue anyway', '仍然继续'),
  settings: text('Open the card settings', '打开卡片设置'),
  'forget-folder': text('Forget', '不再查找'),
  'add-folder': COMMON.addFolder,
  'show-folder': text('Show in its folder', '在文件夹中显示'),
  'copy-report': text('Copy report', '复制报告'),
};

const WORDS = {
  repairAndRestart: text('Put it back and restart', '装回卡片并重启'),
  start: text('Start the bot', '启动机器人'),
  leaveOff: text('Leave it off', '不再装回'),
  installOurs: text('Install our card', '改装本应用的卡片'),
  copyPath: text('Copy path', '复制路径'),
};

export interface ActionProps extends Partial<Pick<Problem, 'subject' | 'report'>> {
  action: Action;
  install?: Install;
  /** Repeats what failed. */
  again?: (consent: boolean) => void;
  /** Drops the notice that the button is in. */
  onDismiss?: () => void;
  look?: ButtonProps['look'];
}

function labelOf(action: Clickable, install: Install | undefined): Text {
  if (action === 'repair' && install && canRestart(install)) return WORDS.repairAndRestart;
  if (action === 'restart' && install?.gateway === 'not-running') return WORDS.start;
  if (action === 'rollback' && install?.lost) return WORDS.leaveOff;
  if (action === 'install' && install?.status === 'patched') return WORDS.installOurs;
  return ACTIONS[action];
}

function handlerOf({ action, install, subject, again, onDismiss }: ActionProps): (() => unknown) | undefined {
  const file = subject?.file;
  const handlers: Partial<Record<Action, () => unknown>> = {
    // The notice is about the old state, so a rescan dismisses it.
    rescan() {
      void onDismiss?.();
      // A scan only repeats the last reading of the connection. The doctor asks again, and announces the answer.
      return Promise.all([rescan(), install && bridge.call('doctor', { id: install.id })]);
    },
    retry: () => (again ? again(false) : rescan()),
    consent: again && (() => again(true)),
    settings: () => showTab('preview'),
    'add-folder': () => openDialog({ type: 'add-folder' }),
    'forget-folder': file === undefined ? undefined : () => forgetFolder(file),
    ...(install && {
      install: () => openDialog({ type: 'install', id: install.botId }),
      update: () => openDialog({ type: 'install', id: install.botId }),
      // Starting a stopped bot interrupts nobody.
      restart: () =>
        install.gateway === 'not-running'
          ? runOperation('restart', { id: install.id })
          : openDialog({ type: 'restart', id: install.botId }),
      repair: () => repair(install, canRestart(install)),
      adopt: () => runOperation('adopt', { id: install.id }),
      rollback: () => rollBack(install),
      backups: () => showTab('backups'),
    }),
  };
  return handlers[action];
}

async function fetchReport(id: string): Promise<string> {
  const reply = await bridge.call('doctor', { id });
  if (!reply.ok) throw new Error(reply.problem.code);
  return reply.value.report;
}

function ShowFile({ path }: { path: string }) {
  const t = useText();
  const { desktop } = bridge;
  if (!desktop) return <CopyButton label={t(WORDS.copyPath)} value={path} />;
  return <Button onClick={() => void desktop.showFile(path)}>{t(ACTIONS['show-folder'])}</Button>;
}

export function ActionButton(props: ActionProps) {
  const t = useText();
  const { action, install, subject, report, look } = props;
  if (action === 'none' || action === 'copy-command' || action === 'test-feishu') return null;
  const label = t(labelOf(action, install));
  if (action === 'copy-report') {
    const id = install?.id ?? subject?.bot;
    const value = report ?? (id && (() => fetchReport(id)));
    return value && <CopyButton label={label} value={value} />;
  }
  if (action === 'show-folder') {
    const path = subject?.file ?? install?.bundle;
    return path && <ShowFile path={path} />;
  }
  const handler = handlerOf(props);
  return (
    handler && (
      <Button look={look} onClick={() => void handler()}>
        {label}
      </Button>
    )
  );
}
