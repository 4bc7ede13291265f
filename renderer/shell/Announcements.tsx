import { X } from 'lucide-react';
import { ProblemNotice } from '../install/AdviceNotice';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { rescan } from '../state/scan';
import { findInstall, showNews, showProblem, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';

/** What has no place of its own on the page. It stays in view however far the page is scrolled. */
export function Announcements() {
  const t = useText();
  const scanProblem = useStore((state) => state.scanProblem);
  const problem = useStore((state) => state.problem);
  const news = useStore((state) => state.news);
  const install = useStore((state) => findInstall(state, state.selectedId));
  if (!scanProblem && !problem && !news) return null;
  const dismissNews = (
    <Button look="quiet" icon={X} label={t(COMMON.dismiss)} onClick={() => showNews(null)} />
  );
  return (
    <div className="announcements stack">
      {scanProblem && <ProblemNotice problem={scanProblem} again={() => void rescan()} />}
      {problem && <ProblemNotice problem={problem} install={install} onDismiss={() => showProblem(null)} />}
      {news && <Notice tone="good" role="alert" title={t(news)} actions={dismissNews} />}
    </div>
  );
}
