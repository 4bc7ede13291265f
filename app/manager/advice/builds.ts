// Messages about which build is on disk, and about checking and repairing it.
import { sentences, text, type Text } from '../../common/text';
import { words, type Remedy } from './wording';

const STEP_NAMES = {
  seam: text('looking for the parts that the card needs', '查找卡片所需的部分'),
  rehearse: text('trying the card on a copy', '在副本上试用卡片'),
} as const;

/** `remedy` is null where a backup holds the original. */
const damaged =
  (what: Text) =>
  ({ remedy }: { path: string; remedy: Remedy | null }) =>
    remedy
      ? words(
          'copy-command',
          what,
          text(
            'No backup holds the original. Reinstall the plugin, then install the card.',
            '没有保存着原始文件的备份。请重新安装插件，然后再安装卡片。',
          ),
          remedy,
        )
      : words(
          'backups',
          what,
          text(
            'Restore the original from the backups. This file is kept as a backup.',
            '请从备份还原原始文件，当前文件会保留为备份。',
          ),
        );

const differsFrom = (version: string): Text =>
  text(
    `The plugin’s file differs from version ${version} as published on npm. Someone has edited it, or it came from elsewhere.`,
    `插件文件与 npm 上发布的 ${version} 版不一致：它被修改过，或来自其他渠道。`,
  );

const REINSTALL_FIRST: Text = text(
  'Reinstall the plugin, then install the card.',
  '请重新安装插件，然后再安装卡片。',
);

const BROKE_THE_BOT = text('The bot did not connect with the card.', '装上卡片后，机器人未能连上飞书。');
const WHY_GIVEN_UP: Partial<Record<string, Text>> = {
  incompatible: text('It failed the compatibility check.', '它未通过兼容性检查。'),
  'not-a-release': text('It is not confirmed as a published release.', '无法确认它是正式发布的版本。'),
  'not-loaded': text('The bot did not load the card.', '机器人没有加载卡片。'),
  'rolled-back': BROKE_THE_BOT,
  'rollback-failed': BROKE_THE_BOT,
};

export const BUILDS = {
  'not-patched': () =>
    words(
      'install',
      text('The card is not installed.', '尚未安装卡片。'),
      text('Install it, then restart the bot.', '请安装卡片，然后重启机器人。'),
    ),
  lost: () =>
    words(
      'repair',
      text('An update removed the card.', '插件更新移除了卡片。'),
      text('Put it back.', '请装回卡片。'),
    ),
  outdated: ({ by }: { by: 'us' | 'shell-installer' }) =>
    words(
      'update',
      by === 'us'
        ? text('The plugin carries an earlier version of the card.', '插件上是旧版卡片。')
        : text('The plugin carries the shell installer’s patch.', '插件上是安装脚本的补丁。'),
      text('Update it to the current card.', '请更新到当前版本的卡片。'),
    ),
  'line-endings': damaged(
    text(
      'The plugin’s file has had its line endings converted, as Git or an editor on Windows may do.',
      '插件文件的换行符被转换过（Windows 上的 Git 或编辑器可能会这样做）。',
    ),
  ),
  'edited-patch': damaged(
    text('The plugin’s file was edited after the card was installed.', '插件文件在安装卡片后被修改过。'),
  ),
  'cut-short': damaged(
    text(
      'The plugin’s file is damaged or cut short, and OpenClaw cannot load it.',
      '插件文件已损坏或不完整，OpenClaw 无法加载。',
    ),
  ),
  'pack-does-not-fit': () =>
    words(
      'install',
      text(
        'An update removed the pack’s patch, and the pack has none for the new version.',
        '插件更新移除了补丁包中的补丁，而该补丁包不适用于新版本。',
      ),
      text(
        'Import a pack for this version, or install our card in its place.',
        '请导入适用于此版本的补丁包，或改为安装本应用的卡片。',
      ),
    ),
  'differs-from-release': ({ version, ...remedy }: { path: string; version: string } & Remedy) =>
    words('copy-command', differsFrom(version), REINSTALL_FIRST, remedy),
  'foreign-patch': (remedy: { path: string } & Remedy) =>
    words(
      'copy-command',
      text(
        'The plugin’s file holds someone else’s card patch. Our card cannot go on top of it.',
        '插件文件中装有他人的卡片补丁，本应用的卡片不能叠加在它上面。',
      ),
      REINSTALL_FIRST,
      remedy,
    ),
  'suspected-patch': ({ version }: { version: string }) =>
    words(
      'retry',
      text(
        `The plugin’s file seems to hold someone else’s card patch, and version ${version} could not be fetched from npm to compare.`,
        `插件文件中似乎装有他人的卡片补丁，而且无法从 npm 获取 ${version} 版来比对。`,
      ),
      text('Check that this computer is online, then try again.', '请确认这台电脑已联网，然后重试。'),
    ),
  /** `remedy` is null where the release could not be fetched, so that a reinstall would fail too. */
  'consent-needed': ({ version, remedy }: { version: string; remedy: Remedy | null }) =>
    remedy
      ? words(
          'consent',
          differsFrom(version),
          text(
            'Reinstall the plugin first, unless you trust this file: going on with it runs a copy of it.',
            '除非你信任此文件，否则请先重新安装插件：直接继续会运行它的一个副本。',
          ),
          remedy,
        )
      : words(
          'consent',
          text(
            `Version ${version} could not be fetched from npm, so we cannot tell whether the plugin’s file is the published one.`,
            `无法从 npm 获取 ${version} 版，因此不能确认插件文件是否为正式发布的版本。`,
          ),
          text(
            'Go on only if you trust this file: the check runs a copy of it.',
            '请仅在信任此文件时继续：检查会运行它的一个副本。',
          ),
        ),
  incompatible: ({ step }: { step: keyof typeof STEP_NAMES }) =>
    words(
      'copy-report',
      text(
        `The card does not work with this build. The check failed while ${STEP_NAMES[step].en}.`,
        `卡片不适用于此版本。检查在“${STEP_NAMES[step].zh}”这一步失败。`,
      ),
      text(
        'The bot works as before. Send the report to the maintainers, and look for a newer version of this app.',
        '机器人不受影响。请把报告发给维护者，并留意本应用的新版本。',
      ),
    ),
  'not-checked': () =>
    words(
      'retry',
      text(
        'This version could not be checked: the plugin did not get through the check even without the card, so we cannot tell whether the card works with it.',
        '未能完成此版本的兼容性检查：即使不带卡片，插件也没有通过检查，因此无法判断卡片是否适用。',
      ),
      text(
        'The bot works as before. Try again when this computer is less busy. If it stays so, look for a newer version of this app.',
        '机器人不受影响。请在这台电脑不忙时重试；如果仍然如此，请留意本应用的新版本。',
      ),
    ),
  'no-openclaw': () =>
    words(
      'retry',
      text(
        'OpenClaw, or a Node that can run it, was not found for this install.',
        '未找到此安装所用的 OpenClaw，或能运行它的 Node。',
      ),
      text(
        'This app has to run where OpenClaw itself does, and from the same account.',
        '本应用需要在 OpenClaw 所在的环境中、用同一个账户运行。',
      ),
    ),
  'not-lost': () =>
    words(
      'rescan',
      text('No update has removed the card from this bot.', '此机器人的卡片并未被更新移除。'),
      text('Look at its status again.', '请重新查看状态。'),
    ),
  'not-a-release': () =>
    words(
      'adopt',
      text(
        'This build is not confirmed as a published release, so the card is not installed unattended.',
        '无法确认此版本为正式发布的版本，因此不会在无人值守时安装卡片。',
      ),
      text('Run the compatibility check yourself, then install.', '请手动运行兼容性检查，然后安装。'),
    ),
  'already-tried': ({
    goal,
    count,
    verdict,
  }: {
    goal: 'patch' | 'restart';
    count: number;
    verdict: string | null;
  }) => {
    const why =
      WHY_GIVEN_UP[verdict ?? ''] ??
      text(`It was cut short or failed ${count} times.`, `已连续 ${count} 次中断或失败。`);
    if (goal === 'restart')
      return words(
        'restart',
        sentences(
          text('The automatic repair has given up restarting the bot.', '自动修复已放弃重启机器人。'),
          why,
        ),
        text(
          'It does not try again by itself. Restart the bot yourself.',
          '它不会再自动尝试，请手动重启机器人。',
        ),
      );
    return words(
      'install',
      sentences(text('The automatic repair has given up on this version.', '自动修复已放弃此版本。'), why),
      text(
        'It does not try again by itself. Install the card yourself.',
        '它不会再自动尝试，请手动安装卡片。',
      ),
    );
  },
  'download-failed': () =>
    words(
      'retry',
      text('The plugin could not be downloaded.', '无法下载插件。'),
      text('Check that this computer is online, then try again.', '请确认这台电脑已联网，然后重试。'),
    ),
};
