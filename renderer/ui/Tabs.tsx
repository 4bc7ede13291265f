import { useId, type ReactNode } from 'react';
import { selectWithArrowKeys } from './arrow-keys';
import './Tabs.css';

export interface TabSpec<T> {
  id: T;
  label: string;
  content: ReactNode;
}

interface Props<T> {
  /** The first is shown if none is the chosen one. */
  tabs: TabSpec<T>[];
  chosen: T;
  onChoose: (id: T) => void;
}

export function Tabs<T extends string>({ tabs, chosen, onChoose }: Props<T>) {
  const prefix = useId();
  const shown = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  return (
    <>
      <div
        role="tablist"
        className="tabs"
        onKeyDown={(event) => selectWithArrowKeys(event, 'ArrowLeft', 'ArrowRight')}
      >
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={prefix + tab.id}
            type="button"
            role="tab"
            aria-selected={tab === shown}
            aria-controls={prefix}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => onChoose(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        role="tabpanel"
        id={prefix}
        className="tab-panel stack"
        aria-labelledby={prefix + shown?.id}
        tabIndex={0}
      >
        {shown?.content}
      </div>
    </>
  );
}
