import { text } from '../../app/common/text';

export const COMMON = {
  app: text('Feishu Patch Manager', '飞书补丁管理器'),
  cancel: text('Cancel', '取消'),
  dismiss: text('Dismiss', '关闭'),
  loading: text('Loading…', '正在加载…'),
  addFolder: text('Add a folder', '添加文件夹'),
  importPack: text('Import a patch pack', '导入补丁包'),
  settings: text('Settings', '设置'),
  preview: text('Card preview', '卡片预览'),
  start: text('Get started', '开始使用'),
  endPractice: text('End practice', '结束练习'),
  removeEverything: text('Remove everything', '全部移除'),
  remove: text('Remove…', '移除…'),
};
