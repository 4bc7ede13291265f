// The `feishu-patch` command.
import { CommanderError } from 'commander';
import { errorCode, errorMessage } from '../common/read';
import { failureJson } from './json';
import { forceEnglish, t } from './language';
import { closeConnections } from './manager';
import { isShellInstallerForm, runShellInstallerForm } from './shell-installer';
import { EXIT, usageError, CommandError, withDetail } from './outcome';
import { createProgram } from './program';
import { printJson } from './terminal';

const args = process.argv.slice(2);
const wantsJson = args.includes('--json');
if (wantsJson) forceEnglish();

function toCommandError(error: unknown): CommandError {
  if (error instanceof CommandError) return error;
  if (error instanceof CommanderError) {
    const message = error.message.replace(/^error: /, '').replace('\n', ' ');
    return usageError(
      error.code === 'commander.help'
        ? t('No command was given.', '没有给出命令。')
        : t('', '用法有误：') + message.replace(/([^.)])$/, '$1.'),
    );
  }
  const next = t(
    'Run feishu-patch status to see how things stand, and report this to the maintainers.',
    '请运行 feishu-patch status 查看现状，并向维护者反馈。',
  );
  const message = withDetail(t('Something unforeseen went wrong.', '发生了意外错误。'), errorMessage(error));
  return new CommandError({ code: 'unexpected', message, next });
}

async function main(): Promise<void> {
  const program = createProgram((reply) => {
    if (wantsJson) printJson(reply.json);
    else reply.show();
    process.exitCode = reply.exitCode ?? EXIT.done;
  });
  const commands = ['help', ...program.commands.map((command) => command.name())];
  if (isShellInstallerForm(args, commands)) process.exitCode = await runShellInstallerForm(args);
  else await program.parseAsync(args, { from: 'user' }).finally(closeConnections);
}

// A closed pipe, as after `| head`, must not end the process in the middle of a write.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') process.exitCode = EXIT.failed;
  });
}

main().catch((error: unknown) => {
  // Commander throws after --help and --version too.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const failure = toCommandError(error);
  if (wantsJson) printJson(failureJson(failure));
  else failure.show();
  process.exitCode = failure.exitCode;
});
