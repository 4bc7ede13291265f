// The pages of Feishu's developer console that we send an admin to, and the steps that let button clicks through.
import { text } from '../../common/text';
import type { AccountResult } from './protocol';

export const APP_ID = /^cli_\w{1,60}$/;

type App = Pick<AccountResult, 'appId' | 'isLark'>;
type Words = Record<'en' | 'zh', string>;

/** Made here and never taken from a response, so it can lead only to Feishu's or Lark's own console. */
function consoleLink({ appId, isLark }: App, page: string): string {
  const apps = `https://${isLark ? 'open.larksuite.com' : 'open.feishu.cn'}/app`;
  return appId && APP_ID.test(appId) ? `${apps}/${appId}/${page}` : apps;
}

export const grantLink = (app: App, scopes: string[]): string =>
  consoleLink(app, `auth?q=${encodeURIComponent(scopes.join())}&op_from=openapi`);

/** How to subscribe an app to `card.action.trigger`. The sample, the window and the command all show this. */
export interface CallbackGuide {
  title: Words;
  steps: Words[];
  link: string;
}

const BY_CONNECTION = text(
  'Under Subscription mode, choose “Receive callbacks through persistent connection” and save. The bot must be running while you do.',
  '在“订阅方式”中选择“使用长连接接收回调”并保存。保存时机器人必须正在运行。',
);
const BY_WEBHOOK = text(
  'Under Subscription mode, choose “Send callbacks to developer’s server”, enter the same Request URL as on the Event Configuration tab, and save. The bot must be running while you do.',
  '在“订阅方式”中选择“将回调发送至开发者服务器”，填写与“事件配置”页签中相同的请求地址并保存。保存时机器人必须正在运行。',
);

export const callbackGuide = (app: App & Pick<AccountResult, 'isWebhook'>): CallbackGuide => ({
  title: text('If the click shows an error, such as 200340', '如果点击后出现错误（例如 200340）'),
  steps: [
    text(
      'Open the bot’s app in the developer console. Go to Events & Callbacks, then the Callback Configuration tab.',
      '在开发者后台打开机器人的应用，进入“事件与回调”的“回调配置”页签。',
    ),
    app.isWebhook ? BY_WEBHOOK : BY_CONNECTION,
    text(
      'Click Add callback, and add card.action.trigger (not the older one that ends in v1).',
      '点击“添加回调”，添加“卡片回传交互”（card.action.trigger），不要选标有“旧”的那一项。',
    ),
    text(
      'Under Version Management & Release, create a version and publish it. Your company’s admin may have to approve it.',
      '在“版本管理与发布”中创建版本并发布，可能需要企业管理员审核。',
    ),
    text('Click the sample’s button again.', '再次点击示例卡片上的按钮。'),
  ],
  link: consoleLink(app, 'event?tab=callback'),
});
