// Messages about a test with the real Feishu, and about a sample.
import { text, type Text } from '../../common/text';
import type { TestProcessResult } from '../../compat/feishu-test';
import type { Stage } from '../../compat/feishu-test/protocol';
import { words } from './wording';

interface App {
  account: string;
  appId: string | null;
}
type Refused = App & { errorCode: number };
type Lacking = App & { scopes: string[]; link: string };

const en = ({ account, appId }: App) =>
  appId ? `app ${appId} (account “${account}”)` : `account “${account}”`;
const zh = ({ account, appId }: App) => (appId ? `应用 ${appId}（账号“${account}”）` : `账号“${account}”`);

export const GRANT: Text = text(
  'Open the link and enable the scopes. Then publish a new version of the app, without which they do not take effect, and check again.',
  '请打开链接开通权限，然后发布应用的新版本（不发布则不生效），再重新检查。',
);
const SEND_REPORT: Text = text(
  'Check again. If it stays so, send the report to the maintainers.',
  '请重新检查。如果仍然如此，请把报告发给维护者。',
);

const STAGES: Record<Stage, Text> = {
  openclaw: text('OpenClaw could not be loaded', '无法加载 OpenClaw'),
  config: text('OpenClaw does not accept its config', 'OpenClaw 不接受它的配置'),
  plugin: text('the plugin could not be loaded', '无法加载插件'),
  action: text('the plugin failed while talking to Feishu', '插件在与飞书通信时出错'),
};

export const FEISHU_TEST = {
  'scopes-needed': (app: Lacking) => ({
    ...words(
      'retry',
      text(
        `The ${en(app)} lacks a scope that the card needs: ${app.scopes.join(', ')}.`,
        `${zh(app)}缺少卡片所需的权限：${app.scopes.join('、')}。`,
      ),
      GRANT,
    ),
    link: app.link,
  }),
  'scopes-advised': (app: Lacking) => ({
    ...words(
      'retry',
      text(
        `The card works, but the ${en(app)} lacks a scope for sending images and files or recalling an empty card: ${app.scopes.join(', ')}.`,
        `卡片可以使用，但${zh(app)}缺少发送图片和文件或撤回空卡片的权限：${app.scopes.join('、')}。`,
      ),
      GRANT,
    ),
    link: app.link,
  }),
  'scopes-unread': (app: App) =>
    words(
      'none',
      text(
        `The card works, but Feishu did not list the scopes of the ${en(app)}, so we cannot tell whether it may send messages.`,
        `卡片可以使用，但飞书没有列出${zh(app)}的权限，因此无法确认它能否发送消息。`,
      ),
      text('Send yourself a sample to find out.', '给自己发一张示例卡片即可确认。'),
    ),
  'secret-unread': (app: App) =>
    words(
      'retry',
      text(
        `The App ID or App Secret of the ${en(app)} is not set, or is kept where it cannot be read from here. Feishu was not asked.`,
        `${zh(app)}的 App ID 或 App Secret 未设置，或存放在这里读不到的位置，因此没有联系飞书。`,
      ),
      text(
        'If the bot answers in Feishu, try the card there. If not, ask whoever set it up to enter both again.',
        '如果机器人在飞书里能回复，请直接在那里试用卡片；否则请让配置它的人重新填写这两项。',
      ),
    ),
  'credentials-refused': (app: Refused) =>
    words(
      'retry',
      text(
        `Feishu does not accept the App ID and App Secret of the ${en(app)} (code ${app.errorCode}).`,
        `飞书不接受${zh(app)}的 App ID 和 App Secret（错误码 ${app.errorCode}）。`,
      ),
      text(
        'Ask whoever set the bot up to copy both from the app’s Credentials page in the developer console, then check again.',
        '请让配置机器人的人从开发者后台的“凭证与基础信息”重新复制这两项，再重新检查。',
      ),
    ),
  'feishu-unreachable': (app: App) =>
    words(
      'retry',
      text(`Feishu did not answer the ${en(app)}, or is too busy.`, `飞书没有响应${zh(app)}，或暂时繁忙。`),
      text(
        'See that the bot’s computer is online and that its proxy works, then check again.',
        '请确认机器人所在的电脑已联网、代理可用，再重新检查。',
      ),
    ),
  'app-refused': (app: Refused) =>
    words(
      'retry',
      text(
        `Feishu refuses the ${en(app)} (code ${app.errorCode}).`,
        `飞书拒绝了${zh(app)}（错误码 ${app.errorCode}）。`,
      ),
      text(
        'In the developer console, see that the app is enabled and published, and that its IP allow list has the bot’s computer. Then check again.',
        '请在开发者后台确认应用已启用并发布，且 IP 白名单包含机器人所在的电脑，再重新检查。',
      ),
    ),
  'card-refused': (app: Refused) =>
    words(
      'copy-report',
      text(
        `Feishu refused the card of the ${en(app)} (code ${app.errorCode}).`,
        `飞书拒绝了${zh(app)}的卡片（错误码 ${app.errorCode}）。`,
      ),
      SEND_REPORT,
    ),
  'sample-refused': (app: Refused) =>
    words(
      'retry',
      text(
        `Feishu did not let the ${en(app)} write to this person (code ${app.errorCode}).`,
        `飞书不允许${zh(app)}给此人发消息（错误码 ${app.errorCode}）。`,
      ),
      text(
        'Choose someone who has written to this bot, or add them to the app’s availability in the developer console.',
        '请选择给这个机器人发过消息的人，或在开发者后台把此人加入应用的可用范围。',
      ),
    ),
  'test-broke': ({ stage, timedOut }: NonNullable<TestProcessResult['broke']>) =>
    words(
      'copy-report',
      timedOut
        ? text('The test took too long and was stopped.', '测试耗时过长，已被停止。')
        : text(`The test could not be run: ${STAGES[stage].en}.`, `无法进行测试：${STAGES[stage].zh}。`),
      SEND_REPORT,
    ),
  'nothing-to-test': () =>
    words(
      'rescan',
      text(
        'No Feishu account of a bot uses this copy of the plugin.',
        '没有任何机器人的飞书账号在使用这份插件。',
      ),
      text('Choose a bot whose Feishu account is switched on.', '请选择一个已启用飞书账号的机器人。'),
    ),
  'unknown-account': ({ account, accounts }: { account: string; accounts: string[] }) =>
    words(
      'none',
      text(
        `This bot has no Feishu account “${account}” that is switched on.`,
        `此机器人没有已启用的飞书账号“${account}”。`,
      ),
      text(`Choose one of: ${accounts.join(', ')}.`, `请从以下账号中选择：${accounts.join('、')}。`),
    ),
  'unknown-person': () =>
    words(
      'retry',
      text(
        'The bot does not know this person, so nothing was sent.',
        '机器人不认识此人，因此没有发送任何内容。',
      ),
      text(
        'Choose one of the people whom it knows, or have this person write to the bot first.',
        '请从它认识的人中选择，或让此人先给机器人发一条消息。',
      ),
    ),
};
