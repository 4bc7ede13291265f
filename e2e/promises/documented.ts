// The JSON fields that docs/cli.md shows, or has shown in a release, and that the Ansible playbook reads.
interface Fields {
  [name: string]: Fields;
}

const named = (names: string): Fields => Object.fromEntries(names.split(' ').map((name) => [name, {}]));

const install = named(
  'stateDir profile bundle version sha256 account place status active lost gateway connection sampleClicks feishuTests hostVersion testedTogether',
);
const error = named('code message next command');
const write: Fields = {
  ...named('changed dryRun before after backup pruned discarded'),
  restart: named('result by connection'),
  install,
  error,
};

export const DOCUMENTED: Fields = {
  ...write,
  ...named(
    'bots searched lookAlikes warnings bundle backups diff added removed healthy connection report fixes',
  ),
  ...named('passed calls accounts people usage identity pack packs settings needsUpdate present path url'),
  ...named('on scheduler everyMinutes lastRunAt tell lastMessage kept restartNeeded restarts'),
  installs: install,
  skipped: install,
  results: write,
  activity: named('by intent'),
  findings: named('code severity plugin link'),
  button: named('account sentAt guide'),
};

/** Cuts a field such as `.pack.id:string` back to its documented part, `.pack`. Empty if it has none. */
export function documentedPart(field: string): string {
  let fields: Fields | undefined = DOCUMENTED;
  let part = '';
  for (const step of field.split('.').slice(1)) {
    fields = fields[step.replace(/[[:].*/, '')];
    if (!fields) break;
    part += `.${step}`;
  }
  return part;
}
