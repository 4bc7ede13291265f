import type { Install } from '../../app/manager/api';
import { nameOf } from '../install/name';
import { situationOf } from '../install/situation';
import { SITUATIONS } from '../install/situation-words';
import { text, useText } from '../language/text';
import { select, useStore } from '../state/store';
import { chooseByArrows } from '../ui/arrows';

const WORKING = text('Working…', '处理中…');

function InstallRow({ install, isTabStop }: { install: Install; isTabStop: boolean }) {
  const t = useText();
  const { id, version, agents } = install;
  const isShown = useStore((state) => state.page === 'installs' && state.selectedId === id);
  const isBusy = useStore((state) => state.tasks[id]?.ending === null);
  const { tone, icon: Icon, label } = SITUATIONS[situationOf(install)];
  return (
    <button
      type="button"
      role="option"
      className="install-row"
      aria-selected={isShown}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => select(id)}
    >
      <strong className="clipped">{t(nameOf(install))}</strong>
      <span className="clipped muted small">{[version, agents.join(', ')].filter(Boolean).join(' · ')}</span>
      <span className="install-row-status small" data-tone={isBusy ? 'info' : tone}>
        <Icon aria-hidden />
        {t(isBusy ? WORKING : label)}
      </span>
    </button>
  );
}

export function InstallList({ label, installs }: { label: string; installs: Install[] }) {
  const selectedId = useStore((state) => state.selectedId);
  const tabStop = installs.find(({ id }) => id === selectedId) ?? installs[0];
  return (
    <div
      role="listbox"
      aria-label={label}
      onKeyDown={(event) => chooseByArrows(event, 'ArrowUp', 'ArrowDown')}
    >
      {installs.map((install) => (
        <InstallRow key={install.id} install={install} isTabStop={install === tabStop} />
      ))}
    </div>
  );
}
