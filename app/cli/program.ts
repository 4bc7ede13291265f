// The commands, their options and their help. docs/cli.md is checked against this.
import { Argument, Command, Option } from 'commander';
import { LISTENING_PORT } from '../common/quantities';
import { readNumber } from '../common/typed-number';
import { APP_VERSION } from '../common/version';
import type { Actor } from '../manager/api';
import { cancel } from './commands/cancel';
import { adopt, importPack, packs } from './commands/builds';
import { doctor } from './commands/doctor';
import { activity, backups, diff } from './commands/inspect';
import { remove } from './commands/remove';
import { settings } from './commands/settings';
import { skill } from './commands/skill';
import { status } from './commands/status';
import { testCard } from './commands/test-card';
import { usage } from './commands/usage';
import { watch } from './commands/watch';
import { install, repair, restart, rollback } from './commands/write';
import { footer, heading } from './help';
import { Invocation, ROOT, type Options, type CommandOutput } from './invocation';
import { t, translate } from './language';
import { prepareManager } from './manager';
import { usageError } from './outcome';
import { sshOptions } from './ssh-options';

const OPTIONS = {
  all: () => new Option('--all', t('act on every copy in use', '作用于每一份正在使用的插件')),
  dryRun: () => new Option('--dry-run', t('try it in memory and write nothing', '只在内存中试一试，不写入')),
  restart: () =>
    new Option('--restart', t('then restart the bot and check its health', '随后重启机器人并检查其状况')),
  now: () => new Option('--now', t('do not wait for the bot to finish its work', '不等机器人完成手头的工作')),
  pack: () =>
    new Option(
      '--pack <id>',
      t('use an imported pack in place of our card', '使用导入的补丁包，而不是本应用的卡片'),
    ),
  backup: () => new Option('--backup <name>', t('restore this backup', '还原此备份')).conflicts('all'),
  account: () => new Option('--account <id>', t('only this Feishu account', '只针对这个飞书账号')),
  to: () => new Option('--to <open_id>', t('send this person a sample card', '给此人发送一张示例卡片')),
  people: () =>
    new Option('--people', t('only list whom a sample can go to', '只列出可以接收示例的人')).conflicts('to'),
  tell: () =>
    new Option(
      '--tell <open_id>',
      t('tell this person in Feishu, or “nobody”', '通过飞书告知此人，填 nobody 则不告知'),
    ),
  plan: () =>
    new Option(
      '--plan <plan>',
      t('your Feishu plan; “free” sets a budget', '你的飞书版本；选 free 会设置预算'),
    ).choices(['free', 'paid']),
  fix: () => new Option('--fix', t('mend what can be mended from here', '修复可以从这里修复的问题')),
  only: () =>
    new Option(
      '--only <code>',
      t('with --fix: mend just this finding, even a note', '配合 --fix：只处理这一项，提示也可以'),
    ),
  undo: () => new Option('--undo', t('take the last fix back', '撤销上一次修复')).conflicts('fix'),
  yes: () => new Option('-y, --yes', t('give consent without being asked', '不再询问，直接同意')),
};

function parsePort(typed: string): number {
  const { value, mistake } = readNumber(typed, LISTENING_PORT);
  if (mistake) throw usageError(`--port${t(': ', '：')}${translate(mistake)}`);
  return value;
}

export function createProgram(output: (result: CommandOutput) => void): Command {
  const program = new Command('feishu-patch')
    .description(
      t(
        'Makes each OpenClaw turn in Feishu one live card, with a safe way back.',
        '让 OpenClaw 在飞书中的每轮回复成为一张实时卡片，并可随时回滚。',
      ),
    )
    .version(APP_VERSION, '-V, --version', t('print the version', '显示版本'))
    .option('--state-dir <dir>', t('search only this OpenClaw state dir', '只查找这个 OpenClaw 状态文件夹'))
    .option(
      '--in <name>',
      t('act only in this account, container or WSL distro', '只在这个账户、容器或 WSL 发行版中执行'),
    )
    .option('--json', t('print one JSON object, errors included', '输出一个 JSON 对象，出错时也是'))
    .helpOption('-h, --help', t('print help', '显示帮助'))
    .helpCommand('help [command]', t('print help for a command', '显示某个命令的帮助'))
    .configureHelp({ showGlobalOptions: true, helpWidth: 100, styleTitle: heading })
    .configureOutput({ outputError() {} })
    .exitOverride()
    .addHelpText('after', footer)
    .hook('preAction', (_, chosen) => prepareManager(chosen.optsWithGlobals(), chosen.name()));
  for (const option of sshOptions()) program.addOption(option);

  function command(
    name: string,
    summary: string,
    example: string,
    ...options: (keyof typeof OPTIONS)[]
  ): Command {
    const subcommand = program
      .command(name)
      .description(summary)
      .addHelpText('after', () => `\n${t('Example:', '示例：')}\n  feishu-patch ${example}`);
    for (const key of options) subcommand.addOption(OPTIONS[key]());
    if (name === 'restart' || options.includes('restart')) subcommand.addOption(OPTIONS.now());
    return subcommand;
  }
  const createInvocation = (parsed: Command, target?: string) =>
    new Invocation({ ...parsed.optsWithGlobals<Options>(), target });
  const withTarget = (handler: (run: Invocation) => Promise<CommandOutput>, subcommand: Command) =>
    subcommand
      .argument('[TARGET]')
      .action(async (target: string | undefined) =>
        output(await handler(createInvocation(subcommand, target))),
      );

  withTarget(
    status,
    command(
      'status',
      t('list each bot’s plugin, and whether it has the card', '列出各份插件及卡片是否已安装'),
      'status --json',
    ),
  );
  withTarget(
    install,
    command(
      'install',
      t('back up, then install or update the card', '先备份，再安装或更新卡片'),
      'install --restart',
      'dryRun',
      'restart',
      'all',
      'pack',
      'yes',
    ),
  );
  withTarget(
    rollback,
    command(
      'rollback',
      t('restore the original, or a backup', '回滚到原始文件，或还原备份'),
      'rollback --restart',
      'backup',
      'dryRun',
      'restart',
      'all',
    ),
  );
  withTarget(
    backups,
    command('backups', t('list the backups and what each holds', '列出备份及其内容'), 'backups ~/.openclaw'),
  );
  withTarget(
    diff,
    command(
      'diff',
      t('print what install would change', '显示 install 将做的改动'),
      'diff > card.patch',
      'pack',
    ),
  );
  withTarget(
    doctor,
    command(
      'doctor',
      t('say why the card does not show', '说明卡片为何不显示'),
      'doctor --fix',
      'fix',
      'only',
      'undo',
      'yes',
    ),
  );
  withTarget(
    testCard,
    command(
      'test-card',
      t('try the card on the real Feishu', '在真实的飞书上试用卡片'),
      'test-card',
      'account',
      'to',
      'people',
    ),
  );
  withTarget(
    restart,
    command('restart', t('restart the bot and check its health', '重启机器人并检查其状况'), 'restart'),
  );
  withTarget(
    cancel,
    command('cancel', t('cancel what is being done to the bot', '取消正在对机器人进行的操作'), 'cancel'),
  );
  withTarget(
    activity,
    command('activity', t('list every write, newest first', '列出操作记录，最新的在前'), 'activity'),
  );
  withTarget(
    usage,
    command(
      'usage',
      t('count the card’s turns and Feishu calls, day by day', '按天统计对话轮数和飞书调用次数'),
      'usage',
      'plan',
    ),
  );
  withTarget(
    adopt,
    command(
      'adopt',
      t('check a new build on this computer, and pin it', '在本机检查新版本插件的兼容性'),
      'adopt',
      'yes',
    ),
  );
  withTarget(
    repair,
    command(
      'repair',
      t('put back a card that an update removed, unattended', '无人值守地装回被更新移除的卡片'),
      'repair --restart',
      'restart',
    ),
  );

  command(
    'watch',
    t('keep the card on: have the system run repair', '自动保持：让系统定时运行 repair'),
    'watch on',
    'tell',
  )
    .addArgument(new Argument('[on|off]').choices(['on', 'off']))
    .action(async (verb: 'on' | 'off' | undefined, _, parsed: Command) =>
      output(await watch(createInvocation(parsed), verb)),
    );
  command(
    'import',
    t('add a patch pack, from a folder or a zip', '从文件夹或 zip 导入补丁包'),
    'import pack.zip --yes',
    'yes',
  )
    .argument('<PACK>')
    .action(async (path: string, _, parsed: Command) =>
      output(await importPack(createInvocation(parsed), path)),
    );
  command('packs', t('list the imported packs, or delete one', '列出或删除导入的补丁包'), 'packs')
    .option('--delete <id>', t('delete this pack', '删除此补丁包'))
    .action(async (_, parsed: Command) => output(await packs(createInvocation(parsed))));
  command(
    'settings',
    t('show or change the card’s settings', '查看或更改卡片设置'),
    'settings toolDetail never',
  )
    .argument('[KEY]')
    .argument('[VALUE]')
    .action(async (key: string | undefined, value: string | undefined, _, parsed: Command) =>
      output(await settings(createInvocation(parsed), key, value)),
    );
  command(
    'skill',
    t('let the admin ask the bot whether the card is on', '让管理员可以问机器人卡片是否生效'),
    'skill add',
  )
    .addArgument(new Argument('<add|remove>').choices(['add', 'remove']))
    .action(async (verb: 'add' | 'remove', _, parsed: Command) =>
      output(await skill(createInvocation(parsed), verb)),
    );
  command(
    'remove',
    t('roll back, then delete all that we added', '回滚，并删除本应用添加的全部内容'),
    'remove --restart',
    'restart',
    'all',
  ).action(async (_, parsed: Command) => output(await remove(createInvocation(parsed))));
  command(
    'ui',
    t('serve the window to a browser, on loopback', '在本机浏览器中打开窗口'),
    'ui --port 8787 --no-open',
  )
    .option(
      '--port <number>',
      t('listen on this port (default: any free one)', '监听此端口（默认任意空闲端口）'),
      parsePort,
    )
    .option('--no-open', t('only print the address', '只显示地址'))
    .action(async (_, parsed: Command) =>
      output(await (await import('./commands/ui')).ui(parsed.optsWithGlobals())),
    );
  // What the app starts on another machine.
  program
    .command('serve [TARGET]', { hidden: true })
    .addOption(new Option('--client <name>').choices(['window', 'command', 'schedule']).makeOptionMandatory())
    .requiredOption('--user <name>')
    .action(async (target: string | undefined, actor: Actor) => {
      const { serve } = await import('../remote/agent/serve');
      await serve({ root: ROOT, stateDir: program.opts<Options>().stateDir, target, actor });
    });
  return program;
}
