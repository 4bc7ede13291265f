import type { Finding, Install } from '../../app/manager/api';

export type Situation =
  | 'unused'
  | 'locked'
  | 'read-only'
  | 'lost'
  | 'restart-to-start'
  | 'restart-to-stop'
  | 'unchecked'
  | 'edited'
  | 'outdated'
  | 'stranded'
  | 'off'
  | 'on'
  | 'untried'
  | 'hindered'
  | 'unconfirmed'
  | 'on-pack'
  | 'on-practice'
  | 'stopped';

/** The one thing most worth saying about an install. */
export function situationOf(install: Install, findings: Finding[]): Situation {
  const { status, gateway } = install;
  if (install.active === false) return 'unused';
  if (install.locked) return 'locked';
  if (status === 'patched') {
    if (install.practice) return 'on-practice';
    if (gateway === 'restart-needed') return 'restart-to-start';
    if (install.patch?.by === 'pack') return 'on-pack';
    if (gateway === 'not-running') return 'stopped';
    if (findings.some(({ severity }) => severity === 'error')) return 'hindered';
    if (gateway !== 'live') return 'unconfirmed';
    return install.lastTurn ? 'on' : 'untried';
  }
  if (!install.writable) return 'read-only';
  if (install.lost) return 'lost';
  if (install.next === 'restart') return 'restart-to-stop';
  if (install.next === 'adopt') return 'unchecked';
  if (status === 'unknown') return 'edited';
  if (status === 'outdated') return install.canRollBack ? 'outdated' : 'stranded';
  return 'off';
}
