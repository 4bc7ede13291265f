// A task in Windows' Task Scheduler, which runs while the user is signed in and needs no password.
import {
  tryCommand,
  DESCRIPTION,
  escapeXml,
  EVERY_MINUTES,
  succeeded,
  runCommand,
  runCommandWithFile,
  type ScheduledJob,
  type Scheduler,
} from './scheduler';

/** wscript.exe, since Node started directly would flash a console window at each run. //E, since an editor may own `.js`. */
const definition = ({ launcher }: ScheduledJob) => `\uFEFF<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${DESCRIPTION}</Description></RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT${EVERY_MINUTES}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author"><LogonType>InteractiveToken</LogonType><RunLevel>LeastPrivilege</RunLevel></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT1H</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>%SystemRoot%\\System32\\wscript.exe</Command>
      <Arguments>//B //E:JScript "${escapeXml(launcher)}"</Arguments>
    </Exec>
  </Actions>
</Task>
`;

const schtasks = (verb: string, { name }: ScheduledJob, ...args: string[]) =>
  ['schtasks.exe', verb, '/TN', name, ...args] as const;

export const taskScheduler: Scheduler = {
  async has(platform, job) {
    // The XML, since the plain listing is in the system's language.
    const query = await tryCommand(platform, schtasks('/Query', job, '/XML'));
    return succeeded(query) && !query.stdout.includes('<Enabled>false</Enabled>');
  },

  add: (platform, job) =>
    runCommandWithFile(platform, Buffer.from(definition(job), 'utf16le'), (file) =>
      schtasks('/Create', job, '/XML', file, '/F'),
    ),

  async remove(platform, job) {
    if (succeeded(await tryCommand(platform, schtasks('/Query', job))))
      await runCommand(platform, schtasks('/Delete', job, '/F'));
  },
};
