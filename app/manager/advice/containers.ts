// Messages about a bot in a container.
import { text } from '../../common/text';
import { words } from './wording';

export const CONTAINERS = {
  'lost-on-recreation': ({ path }: { path: string }) =>
    words(
      'none',
      text(
        `The plugin is among the container’s own files (${path}), so the card is lost whenever the container is recreated, as by an update.`,
        `插件位于容器自身的文件中（${path}），因此每次重新创建容器（例如更新时）都会丢失卡片。`,
      ),
      text('Switch on “Keep it on”, which then puts it back.', '请开启“自动保持”，它会自动装回卡片。'),
    ),
  'state-lost-on-recreation': ({ path }: { path: string }) =>
    words(
      'none',
      text(
        `The bot’s folder (${path}) is on no volume, so the card is lost with all of the bot’s settings whenever the container is recreated.`,
        `机器人的文件夹（${path}）不在任何卷上，因此每次重新创建容器，卡片和机器人的全部设置都会丢失。`,
      ),
      text(
        'Ask whoever runs the container to put that folder on a volume.',
        '请让容器的维护者把该文件夹放到卷上。',
      ),
    ),
  'no-node-outside': () =>
    words(
      'retry',
      text(
        'The card is put back from outside the container, and this account has no Node.js there.',
        '装回卡片需要在容器之外进行，而此账户在那里没有 Node.js。',
      ),
      text(
        'Install Node.js 20 or later on the container’s host, then try again.',
        '请在容器所在的主机上安装 Node.js 20 或更高版本，然后重试。',
      ),
    ),
  'plugin-in-stopped-container': () =>
    words(
      'none',
      text(
        'The plugin is among the container’s own files, which cannot be seen while it is stopped. What is shown is the image’s copy.',
        '插件位于容器自身的文件中，容器停止时无法查看。这里显示的是镜像中的那一份。',
      ),
      text(
        'Start the bot. If it does not start, recreate the container, which brings back the original plugin.',
        '请启动机器人。如果无法启动，请重新创建容器，即可恢复原始插件。',
      ),
    ),
};
