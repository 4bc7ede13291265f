import { LoaderCircle } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Install } from '../../app/manager/api';
import { useFindings } from '../install/findings';
import { nameOf } from '../install/name';
import { situationOf } from '../install/situation';
import { SITUATIONS } from '../install/situation-words';
import { text, useText } from '../language/text';
import { select, useStore } from '../state/store';
import { chooseByArrows } from '../ui/arrows';

const WORKING = { tone: 'info', icon: LoaderCircle, label: text('Working…', '处理中…') };

function InstallRow({ install, isTabStop }: { install: Install; isTabStop: boolean }) {
  const t = useText();
  const { id, version, agents } = install;
  const isShown = useStore((state) => state.page === 'installs' && state.selectedId === id);
  const isBusy = useStore((state) => state.tasks[id]?.ending === null);
  // A row must not say "On" for a card that cannot show. Those out of view ask again only after a turn.
  const findings = useFindings(
    install.gateway === 'live' ? install : null,
    isShown ? install : (install.lastTurn?.at ?? 0),
  );
  const { tone, icon: Icon, label } = isBusy ? WORKING : SITUATIONS[situationOf(install, findings)];
  const row = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isShown) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isShown]);
  return (
    <button
      ref={row}
      type="button"
      role="option"
      className="install-row"
      aria-selected={isShown}
      tabIndex={isTabStop ? 0 : -1}
      onClick={() => select(id)}
    >
      <strong className="clipped">{t(nameOf(install))}</strong>
      <span className="clipped muted small">{[version, agents.join(', ')].filter(Boolean).join(' · ')}</span>
      <span className="install-row-status small" data-tone={tone}>
        <Icon className={isBusy ? 'spin' : undefined} aria-hidden />
        {t(label)}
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
