import { text } from '../../common/text';
import type { Bot, GatewayState, Install, Situation, Text } from '../../manager/api';
import { operationWords, startedBy } from '../../manager/operation-words';
import { SITUATION_WORDS } from '../../manager/situation-words';
import { noInstallNote, searchReport, titleOf, type Invocation, type CommandOutput } from '../invocation';
import { scanJson, type PlacedBot } from '../json';
import { translate, t } from '../language';
import { commandFor, findingLines, noteLines, ownCommand, toNote, warningLabel } from '../outcome';
import { print, printTable, warn, timeOf, type Colour } from '../terminal';

const GATEWAY: Record<GatewayState, Text> = {
  live: text('live: it runs the patch', '正在使用卡片'),
  'restart-needed': text('restart needed', '需要重启'),
  running: text('running', '运行中'),
  unknown: text('cannot tell', '无法确定'),
  'not-running': text('not running', '未运行'),
};

const COLOURS: Record<Install['status'], Colour> = {
  patched: 'green',
  pristine: 'bold',
  outdated: 'yellow',
  unknown: 'red',
};

function patchOf({ patch, lost, published, support }: Install): string {
  if (lost) return t('none: an update removed it', '无：已被更新移除');
  if (patch?.by === 'us') return t(`revision ${patch.revision}`, `第 ${patch.revision} 版`);
  if (patch?.by === 'pack') return t(`from the pack ${patch.name}`, `来自补丁包 ${patch.name}`);
  if (patch) return t('the shell installer’s', '来自安装脚本');
  return published && !support
    ? t('none: a published release, which install checks first', '无：这是正式发布的版本，安装时会先检查')
    : t('none', '无');
}

function supportOf({ support, testedTogether }: Install): string | null {
  if (support !== 'tested') return support && t('checked on this computer', '已在本机检查');
  return testedTogether
    ? t('tested by us', '经我们测试')
    : t(
        'a plugin that we support, not tested with this OpenClaw',
        '插件受支持，但未在这个 OpenClaw 上测试过',
      );
}

function clicksOf({ sampleClicks }: Install): string | undefined {
  const lines = sampleClicks?.map(({ account, at }) =>
    t(`work for ${account} (clicked ${timeOf(at)})`, `${account} 可用（点击于 ${timeOf(at)}）`),
  );
  return lines?.join(t('; ', '；'));
}

function testsOf({ feishuTests }: Install): string {
  const lines = feishuTests.map(({ account, at, passed, contradicted }) => {
    const result = passed ? t('passed', '已通过') : t('did not pass', '未通过');
    const since = passed
      ? t(', but a later reply had no card', '，但之后有回复没有使用卡片')
      : t(', but the card has worked since', '，但之后卡片已正常使用');
    return (
      t(`${account} ${result} (${timeOf(at)})`, `${account} ${result}（${timeOf(at)}）`) +
      (contradicted ? since : '')
    );
  });
  return lines.join(t('; ', '；'));
}

function showFindings({ findings }: Situation, targetArgs: string[]): void {
  for (const finding of findings) warn(...findingLines(finding, targetArgs));
}

/** What another manager is doing to the bot, or was doing when it was killed. */
function showOperation({ operation }: Bot, targetArgs: string[]): void {
  if (!operation) return;
  const about = `${translate(operationWords(operation).running)} ${translate(startedBy(operation.by))}`;
  const problem = operation.outcome?.problem;
  if (!operation.outcome) print('  ', ['bold', about]);
  else if (problem?.code === 'interrupted')
    warn(`${about}\n`, ...noteLines(warningLabel(), toNote(problem, targetArgs)));
}

function showInstall(install: Install, bot: PlacedBot, targetArgs: string[]): void {
  const { version, status, active, inactiveReason, packs, lastTurn, situation } = install;
  const next = situation.action;
  const use =
    active === false
      ? t(`  (not in use: ${inactiveReason})`, '  （未使用）')
      : active
        ? ''
        : t('  (may be in use)', '  （可能在使用）');
  print(['bold', titleOf(bot)], `  @openclaw/feishu ${version}  `, [COLOURS[status], status], ['dim', use]);
  const turnAt = lastTurn && timeOf(lastTurn.at);
  const rows: [string, string | false | null | undefined][] = [
    [t('state', '状态'), translate(SITUATION_WORDS[situation.kind].title)],
    [t('account', '账户'), bot.place && bot.account],
    [t('bundle', '文件'), install.bundle],
    ['sha256', install.sha256],
    [t('patch', '补丁'), patchOf(install)],
    ['OpenClaw', bot.hostVersion],
    [t('support', '支持'), supportOf(install)],
    [t('packs', '补丁包'), packs.map(({ id, name }) => `${name} (--pack ${id})`).join(', ')],
    [t('gateway', '机器人'), active !== false && bot.stateDir && translate(GATEWAY[install.gateway])],
    [
      t('last turn', '最近对话'),
      lastTurn && t(`${turnAt}, ${lastTurn.calls} Feishu calls`, `${turnAt}，调用飞书 ${lastTurn.calls} 次`),
    ],
    [t('last test', '最近测试'), testsOf(install)],
    [t('buttons', '按钮'), clicksOf(install)],
    [
      t('next', '下一步'),
      active !== false &&
        next !== 'rollback' &&
        (commandFor(next, targetArgs) ?? ownCommand('doctor', ...targetArgs)),
    ],
  ];
  printTable(
    rows.filter((row): row is [string, string] => Boolean(row[1])),
    '  ',
  );
  showFindings(situation, targetArgs);
}

function showWithoutPlugin(run: Invocation, { id: botId, situation }: Bot): void {
  print(
    '\n',
    ['bold', titleOf(run.botOf({ botId }))],
    `  ${translate(SITUATION_WORDS[situation.kind].title)}`,
  );
  showFindings(situation, run.argsNaming({ botId }));
}

export async function status(run: Invocation): Promise<CommandOutput> {
  const scan = await run.scan();
  return {
    json: scanJson(scan, run.botOf),
    show() {
      if (scan.installs.length === 0) {
        const { message, next, command } = noInstallNote(scan);
        return print(`${message}\n${searchReport(scan)}\n${next}`, command ? `\n  ${command}` : '');
      }
      for (const [index, install] of scan.installs.entries()) {
        if (index > 0) print();
        showInstall(install, run.botOf(install), run.targetArgs(install));
        const bot = scan.bots.find(({ installId }) => installId === install.id);
        if (bot) showOperation(bot, run.botArgs(install));
      }
      for (const bot of scan.bots.filter(({ installId }) => !installId)) showWithoutPlugin(run, bot);
      for (const { packageName, path } of scan.lookAlikes)
        warn(
          t(
            `Also found, and cannot be patched: ${packageName} in ${path}`,
            `还找到了 ${packageName}（${path}），卡片不适用于它`,
          ),
        );
      for (const advice of scan.warnings.filter(({ subject }) => !subject.bot))
        warn(...noteLines(warningLabel(), toNote(advice)));
    },
  };
}
