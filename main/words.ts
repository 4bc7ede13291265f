// The text of the menus and dialogs that the operating system draws.
import { text, type Text } from '../app/common/text';

/** Picks the interface's current language from a pair. */
export type Translate = (words: Text) => string;

export const WORDS = {
  app: text('Feishu Patch Manager', '飞书补丁管理器'),
  about: text('About Feishu Patch Manager', '关于飞书补丁管理器'),
  file: text('&File', '文件(&F)'),
  addFolder: text('Add a Folder…', '添加文件夹…'),
  importPack: text('Import a Patch Pack…', '导入补丁包…'),
  settings: text('Settings…', '设置…'),
  services: text('Services', '服务'),
  hide: text('Hide Feishu Patch Manager', '隐藏飞书补丁管理器'),
  hideOthers: text('Hide Others', '隐藏其他'),
  unhide: text('Show All', '全部显示'),
  close: text('Close Window', '关闭窗口'),
  quit: text('Quit', '退出'),
  edit: text('&Edit', '编辑(&E)'),
  undo: text('Undo', '撤销'),
  redo: text('Redo', '重做'),
  cut: text('Cut', '剪切'),
  copy: text('Copy', '复制'),
  paste: text('Paste', '粘贴'),
  selectAll: text('Select All', '全选'),
  view: text('&View', '视图(&V)'),
  rescan: text('Look Again', '重新查找'),
  resetZoom: text('Actual Size', '实际大小'),
  zoomIn: text('Zoom In', '放大'),
  zoomOut: text('Zoom Out', '缩小'),
  togglefullscreen: text('Full Screen', '全屏'),
  window: text('&Window', '窗口(&W)'),
  minimize: text('Minimize', '最小化'),
  zoom: text('Zoom', '缩放'),
  help: text('&Help', '帮助(&H)'),
  pickFolder: text('Choose the folder that holds OpenClaw', '选择 OpenClaw 所在的文件夹'),
  pickPack: text('Choose a patch pack', '选择补丁包'),
  savePatch: text('Save the changes', '保存改动'),
  saveFailed: text(
    'The changes could not be saved. Try again, or choose another folder.',
    '无法保存改动。请重试，或换一个文件夹。',
  ),
};

export const UPDATE_WORDS = {
  check: text('Check for Updates…', '检查更新…'),
  newest: (version: string) =>
    text(`You have the newest version of this app, ${version}.`, `本应用已是最新版本（${version}）。`),
  available: (version: string) =>
    text(`Version ${version} of this app is available.`, `本应用有新版本 ${version}。`),
  inPlace: text(
    'The app downloads it, then closes and opens again. Your bots keep running.',
    '下载完成后，应用会关闭并重新打开。机器人照常运行。',
  ),
  byHand: text(
    'Download it and install it over this one. Your bots and settings stay as they are.',
    '请下载新版本并覆盖安装。机器人和设置都不受影响。',
  ),
  update: text('Update', '更新'),
  openPage: text('Open the Download Page', '打开下载页面'),
  notNow: text('Not Now', '暂不更新'),
  ok: text('OK', '好'),
  unreachable: text(
    'The list of versions or the download could not be reached. Check your connection, and try again.',
    '无法获取版本列表或下载文件。请检查网络后重试。',
  ),
  damaged: text(
    'The download was damaged, so it was deleted and the app is unchanged. Try again later.',
    '下载的文件已损坏，已将其删除，应用没有改动。请稍后重试。',
  ),
  notInstalled: text(
    'The new version could not be put in place. Download it, and install it yourself.',
    '无法换上新版本。请自行下载并安装。',
  ),
};
