import { expect, it } from 'vitest';
import { describeTool } from './tool-catalog';
import { toolUse } from './tools';

it.for([
  ['mcp__openclaw__feishu_doc', { action: 'read', doc_token: 'abc' }, '读取文档', ''],
  ['mcp__openclaw__feishu_bitable_update_record', {}, '更新多维表格', ''],
  [
    'mcp__openclaw__tool_call',
    { id: 'feishu_doc', args: { action: 'create', title: '周报' } },
    '新建文档',
    '周报',
  ],
  ['mcp__openclaw__canvas', { action: 'present' }, 'canvas', 'present'],
  ['mcp__filesystem__read_file', { path: 'a.txt' }, '读取', 'a.txt'],
  ['mcp__my_crm__create_lead', { name: '北区' }, 'create_lead (my_crm)', '北区'],
  ['WebSearch', { query: '汇率' }, '搜索', '汇率'],
  ['WebFetch', { url: 'https://example.com', prompt: 'Summarise' }, '网页', 'https://example.com'],
  ['Bash', { command: 'df -h', description: 'Show disk use' }, '终端', 'df -h'],
  ['BashOutput', { bash_id: '1' }, '进程', ''],
  ['Read', { file_path: '/srv/a.md', limit: 20 }, '读取', '/srv/a.md'],
  ['Write', { file_path: '/srv/a.md', content: 'x' }, '写入', '/srv/a.md'],
  ['Edit', { file_path: '/srv/a.md', old_string: 'x', new_string: 'y' }, '编辑', '/srv/a.md'],
  ['NotebookEdit', { notebook_path: 'a.ipynb', new_source: 'x' }, '编辑', 'a.ipynb'],
  ['Glob', { pattern: '**/*.md', path: '/srv' }, '查找', '**/*.md'],
  ['Grep', { pattern: '库存', path: '/srv' }, '查找', '库存'],
  [
    'Task',
    { description: '核对库存', prompt: 'A long brief', subagent_type: 'general' },
    '子任务',
    '核对库存',
  ],
  ['Skill', { skill: 'pdf' }, '技能', 'pdf'],
])('names %s of the Claude CLI back end, and finds its target', ([tool, args, label, target]) => {
  const use = toolUse(tool, args, []);
  expect([describeTool(use.name).label.zh, use.target]).toEqual([label, target]);
});

it.for([
  ['TodoWrite', 'housekeeping'],
  ['ToolSearch', 'housekeeping'],
  ['mcp__openclaw__progress_card', 'housekeeping'],
  ['mcp__openclaw__sessions_yield', 'housekeeping'],
  ['mcp__notes__todo_write', 'work'],
])('takes %s for %s', ([tool, role]) => expect(toolUse(tool, {}, []).role).toBe(role));
