// The text of the menus, dialogs and notifications that the operating system draws.
import type { Language, Preferences } from '../app/manager/api';

const en = {
  language: 'en' as Language,
  app: 'Feishu Patch Manager',
  about: 'About Feishu Patch Manager',
  file: '&File',
  addFolder: 'Add a Folder…',
  importPack: 'Import a Patch Pack…',
  settings: 'Settings…',
  services: 'Services',
  hide: 'Hide Feishu Patch Manager',
  hideOthers: 'Hide Others',
  unhide: 'Show All',
  close: 'Close Window',
  quit: 'Quit',
  edit: '&Edit',
  undo: 'Undo',
  redo: 'Redo',
  cut: 'Cut',
  copy: 'Copy',
  paste: 'Paste',
  selectAll: 'Select All',
  view: '&View',
  rescan: 'Look Again',
  resetZoom: 'Actual Size',
  zoomIn: 'Zoom In',
  zoomOut: 'Zoom Out',
  togglefullscreen: 'Full Screen',
  window: '&Window',
  minimize: 'Minimize',
  zoom: 'Zoom',
  help: '&Help',
  open: 'Open Feishu Patch Manager',
  pickFolder: 'Choose the folder that holds OpenClaw',
  pickPack: 'Choose a patch pack',
  savePatch: 'Save the changes',
  saveFailed: 'The changes could not be saved. Try again, or choose another folder.',
  loginItemFailed:
    'Starting at login could not be changed. Switch "Keep watch" off and on again, or set it in your system’s login items.',
  lost: 'An update removed the Feishu card',
  lostRepairable: (profile: string) => `The bot "${profile}" still answers. Click to put the card back.`,
  lostUnchecked: (profile: string) =>
    `The bot "${profile}" still answers, but the new version has not passed the compatibility check. Click to see more.`,
  lostEntry: (profile: string) => `The card was removed from "${profile}"…`,
};

export type Words = typeof en;

const zh: Words = {
  language: 'zh',
  app: '飞书补丁管理器',
  about: '关于飞书补丁管理器',
  file: '文件(&F)',
  addFolder: '添加文件夹…',
  importPack: '导入补丁包…',
  settings: '设置…',
  services: '服务',
  hide: '隐藏飞书补丁管理器',
  hideOthers: '隐藏其他',
  unhide: '全部显示',
  close: '关闭窗口',
  quit: '退出',
  edit: '编辑(&E)',
  undo: '撤销',
  redo: '重做',
  cut: '剪切',
  copy: '复制',
  paste: '粘贴',
  selectAll: '全选',
  view: '视图(&V)',
  rescan: '重新查找',
  resetZoom: '实际大小',
  zoomIn: '放大',
  zoomOut: '缩小',
  togglefullscreen: '全屏',
  window: '窗口(&W)',
  minimize: '最小化',
  zoom: '缩放',
  help: '帮助(&H)',
  open: '打开飞书补丁管理器',
  pickFolder: '选择 OpenClaw 所在的文件夹',
  pickPack: '选择补丁包',
  savePatch: '保存改动',
  saveFailed: '无法保存改动。请重试，或换一个文件夹。',
  loginItemFailed: '无法更改登录时启动的设置。请关闭再打开“持续守护”，或在系统的登录项中设置。',
  lost: '一次更新移除了飞书卡片',
  lostRepairable: (profile) => `机器人“${profile}”仍能正常回复。点击即可恢复卡片。`,
  lostUnchecked: (profile) => `机器人“${profile}”仍能正常回复，但新版本尚未通过兼容性检查。点击查看详情。`,
  lostEntry: (profile) => `“${profile}”的卡片已被移除…`,
};

const WORDS: Record<Language, Words> = { en, zh };

export function wordsFor(preference: Preferences['language'], systemLocale: string): Words {
  if (preference !== 'system') return WORDS[preference];
  return /^zh\b/i.test(systemLocale) ? zh : en;
}
