// The doctor's answers to "why do I not see the card?".
import type { Action, Advice, Finding, Install } from '../../app/manager/api';
import { useReply } from '../state/manager';

/** Advice that ends in one of these says again what the status box says. */
const OFFERED_ALREADY: Action[] = ['install', 'update', 'repair', 'restart', 'adopt'];

/** Asked again whenever `freshness` changes. */
export function useFindings(install: Install | null, freshness: unknown = install): Finding[] {
  const reply = useReply('doctor', install && { id: install.id }, freshness);
  return reply?.ok ? reply.value.findings : [];
}

/** `shown` is advice that is on the page already. */
export function worthShowing(install: Install, all: Advice[], shown: Advice | undefined): Advice[] {
  // Until there is a card, a bot that is not running hides nothing, and the status box tells of a read-only folder.
  const known = [
    shown?.code,
    'not-in-use',
    'edited-patch',
    ...(install.status === 'patched' ? [] : ['not-running', 'read-only']),
  ];
  return all
    .filter(({ action, code }) => !OFFERED_ALREADY.includes(action) && !known.includes(code))
    .filter(({ what }, index, list) => list.findIndex((other) => other.what.en === what.en) === index);
}
