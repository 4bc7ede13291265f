import { X } from 'lucide-react';
import { AdviceNotice, ProblemNotice } from '../advice/AdviceNotice';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { findBot, installOf, showMessage, showProblem, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';

/** Problems and messages that belong to no part of the page. They stay in view when it scrolls. */
export function Announcements() {
  const t = useText();
  const scanProblem = useStore((state) => state.scanProblem);
  const problem = useStore((state) => state.problem);
  const message = useStore((state) => state.message);
  const install = useStore((state) => installOf(state, findBot(state, state.selectedId)));
  if (!scanProblem && !problem && !message) return null;
  const dismissButton = (
    <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={() => showMessage(null)} />
  );
  return (
    <div className="announcements stack">
      {scanProblem && <ProblemNotice place="window" problem={scanProblem} />}
      {problem && (
        <ProblemNotice
          place="window"
          problem={problem}
          install={install}
          onDismiss={() => showProblem(null)}
        />
      )}
      {message && <Notice tone="good" role="alert" title={t(message)} actions={dismissButton} />}
    </div>
  );
}

/** Warnings about the search itself. Those about one bot are on that bot's page. */
export function SearchWarnings() {
  const scan = useStore((state) => state.scan);
  // With no bot listed, a file that could not be read may be the reason.
  return scan?.warnings
    .filter(({ subject }) => subject.bot === undefined || scan.bots.length === 0)
    .map((warning, index) => <AdviceNotice key={index} place="window" advice={warning} />);
}
