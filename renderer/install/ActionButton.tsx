// Turns the manager's "one thing to do next" into a button.
import type { Action, Install, Text } from '../../app/manager/api';
import { COMMON } from '../language/common';
import { text, useText } from '../language/text';
import { bridge } from '../state/manager';
import { canRestart, checkCompatibility, repair, rollBack } from '../state/operations';
import { rescan } from '../state/scan';
import { openDialog, showProblem, showTab } from '../state/store';
import { dismissTask } from '../state/tasks';
import { Button, type ButtonProps } from '../ui/Button';
import { CopyButton } from '../ui/CopyButton';

export const ACTIONS: Record<Exclude<Action, 'none'>, Text> = {
  install: text('Install', '安装'),
  update: text('Update', '更新'),
  repair: text('Put it back', '恢复卡片'),
  restart: text('Restart', '重启'),
  adopt: text('Check compatibility', '检查兼容性'),
  rollback: text('Roll back', '回滚'),
  backups: text('Show backups', '查看备份'),
  rescan: text('Check again', '重新检查'),
  retry: text('Try again', '重试'),
  consent: text('Continue anyway', '仍然继续'),
  settings: text('Open the settings', '打开设置'),
  'forget-folder': text('Forget it', '忽略'),
  'add-folder': COMMON.addFolder,
  'show-folder': text('Show folder', '显示文件夹'),
  'copy-command': text('Copy command', '复制命令'),
  'copy-report': text('Copy report', '复制报告'),
};

const REPAIR_AND_RESTART = text('Put it back and restart', '恢复卡片并重启');
const COPY_PATH = text('Copy folder path', '复制文件夹路径');

export interface ActionProps {
  action: Action;
  install?: Install;
  command?: string;
  report?: string;
  /** Repeats what failed. */
  again?: (consent: boolean) => void;
  look?: ButtonProps['look'];
}

/** What failed against the old state has nothing more to say. */
function lookAgain(install: Install | undefined): Promise<void> {
  if (install) dismissTask(install.id);
  showProblem(null);
  return rescan();
}

function handlerOf({ action, install, again }: ActionProps): (() => unknown) | undefined {
  if (action === 'rescan') return () => lookAgain(install);
  if (action === 'retry') return again ? () => again(false) : rescan;
  if (action === 'consent') return again && (() => again(true));
  if (action === 'add-folder') return () => openDialog({ type: 'add-folder' });
  if (!install) return undefined;
  const { id } = install;
  const onInstall: Partial<Record<Action, () => unknown>> = {
    install: () => openDialog({ type: 'install', id }),
    update: () => openDialog({ type: 'install', id }),
    restart: () => openDialog({ type: 'restart', id }),
    repair: () => repair(id, canRestart(install)),
    adopt: () => checkCompatibility(id),
    rollback: () => rollBack(id),
    backups: () => showTab('backups'),
    'show-folder': () => bridge.desktop?.showFolder(id),
  };
  return onInstall[action];
}

async function fetchReport(id: string): Promise<string> {
  const reply = await bridge.call('doctor', { id });
  if (!reply.ok) throw new Error(reply.problem.code);
  return reply.value.report;
}

export function ActionButton(props: ActionProps) {
  const t = useText();
  const { action, install, command, report, look } = props;
  if (action === 'none') return null;
  const label = t(ACTIONS[action]);
  if (action === 'copy-command') return command && <CopyButton label={label} value={command} />;
  if (action === 'copy-report') {
    const value = report ?? (install && (() => fetchReport(install.id)));
    return value && <CopyButton label={label} value={value} />;
  }
  if (action === 'show-folder' && !bridge.desktop) {
    return install && <CopyButton label={t(COPY_PATH)} value={install.pluginRoot} />;
  }
  const handler = handlerOf(props);
  const restarts = action === 'repair' && install && canRestart(install);
  return (
    handler && (
      // A quick task can swap this button for another between the two clicks of a double click.
      <Button look={look} onClick={({ detail }) => detail < 2 && void handler()}>
        {restarts ? t(REPAIR_AND_RESTART) : label}
      </Button>
    )
  );
}
