import { Component, type ReactNode } from 'react';
import { text } from '../../app/common/text';
import type { Problem } from '../../app/manager/api';
import { ProblemNotice } from '../advice/AdviceNotice';

/** Catches a page's rendering error, so that the window does not go blank and the other pages stay reachable. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    return {
      problem: {
        code: 'cannot-draw',
        subject: {},
        what: text('This page cannot be shown.', '此页面无法显示。'),
        next: text(
          'Your bot is not affected. Send the report to the maintainers.',
          '机器人不受影响。请把报告发给维护者。',
        ),
        action: 'copy-report',
        changed: false,
        report: (error instanceof Error && error.stack) || String(error),
      },
    };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    return problem ? <ProblemNotice problem={problem} /> : this.props.children;
  }
}
