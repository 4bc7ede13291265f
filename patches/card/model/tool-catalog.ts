// The tools that the card knows, each by a name that office staff would use for what it does.
import type { CardSettings } from '../contract/settings';

export const TOOL_GROUPS = ['command', 'file', 'web', 'session', 'other'] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

/** Chinese, English, then the calls that this names: `tool`, or `tool.action`. */
type Label = [zh: string, en: string, calls: string];

const CATALOG: [ToolGroup, icon: string, ...Label[]][] = [
  ['command', '💻', ['终端', 'Terminal', 'exec bash shell power_shell exec_command terminal']],
  ['command', '⚙️', ['进程', 'Process', 'process bash_output kill_shell task_output task_stop']],
  ['command', '🧮', ['运行代码', 'Run code', 'code code_execution']],
  ['file', '📖', ['读取', 'Read', 'read read_file']],
  ['file', '✍️', ['写入', 'Write', 'write write_file']],
  ['file', '📝', ['编辑', 'Edit', 'edit multi_edit notebook_edit apply_patch']],
  ['file', '🗂️', ['查找', 'Find', 'ls find grep glob']],
  ['file', '🖼️', ['查看图片', 'View image', 'view_image image'], ['阅读 PDF', 'Read PDF', 'pdf']],
  [
    'file',
    '📄',
    ['处理文档', 'Work on document', 'feishu_doc'],
    ['读取文档', 'Read document', 'feishu_doc.read .list_blocks .get_block'],
    ['新建文档', 'Create document', 'feishu_doc.create'],
    ['写入文档', 'Write document', 'feishu_doc.write .append .insert'],
    ['修改文档', 'Edit document', 'feishu_doc.update_block .color_text'],
    ['删除文档内容', 'Delete from document', 'feishu_doc.delete_block'],
    ['插入表格', 'Insert table', 'feishu_doc.create_table .create_table_with_values'],
    [
      '修改表格',
      'Edit table',
      'feishu_doc.write_table_cells .insert_table_row .insert_table_column .delete_table_rows .delete_table_columns .merge_table_cells',
    ],
    ['插入图片', 'Insert image', 'feishu_doc.upload_image'],
    ['插入附件', 'Attach file', 'feishu_doc.upload_file'],
  ],
  [
    'file',
    '📊',
    ['读取多维表格', 'Read Base', 'feishu_bitable_get_meta feishu_bitable_list_fields'],
    ['查询多维表格', 'Query Base', 'feishu_bitable_list_records feishu_bitable_get_record'],
    ['新建多维表格', 'Create Base', 'feishu_bitable_create_app'],
    ['添加多维表格字段', 'Add Base field', 'feishu_bitable_create_field'],
    ['添加多维表格记录', 'Add Base record', 'feishu_bitable_create_record'],
    ['更新多维表格', 'Update Base', 'feishu_bitable_update_record'],
  ],
  [
    'file',
    '📚',
    ['使用知识库', 'Use wiki', 'feishu_wiki'],
    ['浏览知识库', 'Browse wiki', 'feishu_wiki.spaces .nodes .get'],
    ['搜索知识库', 'Search wiki', 'feishu_wiki.search'],
    ['新建知识库页面', 'Create wiki page', 'feishu_wiki.create'],
    ['移动知识库页面', 'Move wiki page', 'feishu_wiki.move'],
    ['重命名知识库页面', 'Rename wiki page', 'feishu_wiki.rename'],
  ],
  [
    'file',
    '☁️',
    ['使用云盘', 'Use Drive', 'feishu_drive'],
    ['浏览云盘', 'Browse Drive', 'feishu_drive.list .info'],
    ['新建文件夹', 'Create folder', 'feishu_drive.create_folder'],
    ['移动文件', 'Move file', 'feishu_drive.move'],
    ['删除文件', 'Delete file', 'feishu_drive.delete'],
    ['查看评论', 'Read comments', 'feishu_drive.list_comments .list_comment_replies'],
    ['添加评论', 'Add comment', 'feishu_drive.add_comment'],
    ['回复评论', 'Reply to comment', 'feishu_drive.reply_comment'],
  ],
  [
    'file',
    '🔑',
    ['管理协作者', 'Manage sharing', 'feishu_perm'],
    ['查看协作者', 'List collaborators', 'feishu_perm.list'],
    ['添加协作者', 'Add collaborator', 'feishu_perm.add'],
    ['移除协作者', 'Remove collaborator', 'feishu_perm.remove'],
  ],
  ['web', '🔎', ['搜索', 'Search', 'web_search x_search']],
  ['web', '🌐', ['网页', 'Fetch', 'web_fetch']],
  ['web', '🧭', ['浏览器', 'Browser', 'browser']],
  ['session', '🤖', ['子任务', 'Subtask', 'sessions_spawn subagents sub_agent agents_wait task agent']],
  [
    'session',
    '🧵',
    [
      '会话',
      'Session',
      'sessions sessions_list sessions_history sessions_search sessions_send session_status agents_list conversations_list conversations_send conversations_turn',
    ],
  ],
  ['session', '✉️', ['消息', 'Message', 'message'], ['提问', 'Ask a question', 'ask_user ask_user_question']],
  [
    'session',
    '👥',
    ['查看群信息', 'Read chat details', 'feishu_chat .info'],
    ['查看群成员', 'List chat members', 'feishu_chat.members .member_info'],
  ],
  ['other', '🧠', ['记忆', 'Memory', 'memory_search memory_get']],
  ['other', '⏰', ['定时任务', 'Schedule', 'cron automations']],
  ['other', '📘', ['技能', 'Skill', 'skill']],
  ['other', '🎯', ['目标', 'Goal', 'get_goal create_goal update_goal']],
  [
    'other',
    '🎨',
    ['生成图片', 'Make image', 'image_generate'],
    ['生成视频', 'Make video', 'video_generate'],
    ['生成音乐', 'Make music', 'music_generate'],
    ['生成语音', 'Make speech', 'tts'],
  ],
  [
    'other',
    '🔧',
    ['查看应用权限', 'Check app scopes', 'feishu_app_scopes'],
    ['机器人设置', 'Bot settings', 'gateway plugins openclaw'],
    ['操作设备', 'Use a device', 'nodes computer'],
  ],
];

export interface ToolKind {
  group: ToolGroup;
  icon: string;
  label: Record<CardSettings['language'], string>;
  /** The icon alone says what was done. */
  isIconic: boolean;
}

/** A call that begins with a dot is another action of the first tool in its list. */
const KINDS = new Map<string, ToolKind>(
  CATALOG.flatMap(([group, icon, ...labels]) =>
    labels.flatMap(([zh, en, calls]) => {
      const kind = { group, icon, label: { zh, en }, isIconic: labels.length === 1 && group !== 'other' };
      const [tool = ''] = calls.split(/[ .]/);
      return calls.split(' ').map((call) => [call.startsWith('.') ? tool + call : call, kind] as const);
    }),
  ),
);

/** The Claude CLI back end calls tools over MCP, OpenClaw's own among them. */
const MCP_NAME = /^mcp__(.{1,100}?)__(.+)$/;

/** `Web Fetch`, `WebFetch`, `web_fetch` and `mcp__openclaw__web_fetch` are one tool. */
export const canonicalName = (name: string): string =>
  name
    .replace(MCP_NAME, '$2')
    .replace(/[ -]|(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase();

export const knownTool = (name: string): ToolKind | undefined => KINDS.get(canonicalName(name));

/** A tool's name with no MCP prefix. One that the catalog lacks is followed by its server, unless that is OpenClaw. */
export function shortName(name: string): string {
  const [, server, tool = name] = MCP_NAME.exec(name) ?? [];
  return server === undefined || server === 'openclaw' || knownTool(tool) ? tool : `${tool} (${server})`;
}

/** `tool.action` where the action has a name of its own, else the tool. */
export const withAction = (name: string, action: string | undefined): string =>
  knownTool(`${name}.${action}`) ? `${name}.${action}` : name;

export const describeTool = (name: string): ToolKind =>
  knownTool(name) ?? { group: 'other', icon: '🧩', label: { zh: name, en: name }, isIconic: false };
