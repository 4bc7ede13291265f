// Every word that the card itself says, in both languages. The names of tools are in model/tool-catalog.ts.
import type { CardSettings } from '../contract/settings';

const zh = {
  language: 'zh' as CardSettings['language'],
  thinking: '思考中',
  waiting: '思考中...',
  reasoning: '推理中…',
  writing: '生成回复中…',
  working: '处理中…',
  compacting: '正在压缩上下文…',
  delayed: '等待模型响应…',
  retrying: (attempt: number, most: number) => `模型繁忙，正在重试 ${attempt}/${most}`,
  queued: '排队中…',
  tasks: '后台任务',
  moreTasks: (count: number) => `… 另有 ${count} 个后台任务`,
  awaiting: { approval: '等待审批', questions: '等你回答' },
  seeAbove: '，见上方卡片',
  approval: {
    title: '需要审批',
    decide: { 'allow-once': '允许一次', 'allow-always': '始终允许', deny: '拒绝' },
    toType: (isGroup: boolean): string => (isGroup ? '也可以 @我 并发送：' : '也可以直接发送：'),
    notYours: '你没有审批权限。',
    hidden: '本会话不显示命令，因此这里只能拒绝。',
    gaps: {
      unknown: '无法读取要审批的内容，因此这里只能拒绝。',
      cut: '内容过长，无法完整显示，因此这里只能拒绝。',
      masked: '部分内容已被遮盖，因此这里只能拒绝。',
    },
    inDirectChat: '已私聊发给审批人查看和批准。',
    inConsole: '审批人可在 OpenClaw 控制台查看并批准。',
  },
  questions: {
    submit: '选好了',
    toType: (isGroup: boolean, areSeveral: boolean, isMultiple: boolean): string =>
      `也可以${isGroup ? ' @我 并' : '直接'}回复序号、选项或你自己的答案` +
      `${areSeveral ? '，每题一行' : ''}${isMultiple ? '，多选用逗号分隔' : ''}`,
  },
  notAsker: '只有提问人可以使用这个按钮。',
  exchanges: '审批与问答',
  outcomes: {
    'allow-once': '✓ 已允许一次',
    'allow-always': '✓ 已始终允许',
    deny: '✗ 已拒绝',
    answered: '✓ 已回答',
    expired: '⌛ 已过期',
    cancelled: '⏹ 已取消',
    closed: '审批已结束',
    detached: '⏸ 等待审批',
  },
  followUp: (text: string) => `↩ 已收到补充：${text}`,
  stop: '停止',
  stopInGroup: '停止（仅提问人可用）',
  done: '完成',
  failed: '未完成',
  stopped: '已停止',
  yielded: '已交给后台任务',
  interrupted: '已中断',
  resumed: '重启后继续处理，回复见下方',
  sending: '正在发送其余内容…',
  finished: '回复已完成，见上方卡片',
  cutShort: {
    refused: '回复到此为止：飞书没有接收其余内容',
    audit: '回复到此为止：其余内容未通过飞书的内容审核',
  },
  panel: '🧾 过程记录',
  task: '🧾 后台任务',
  moved: '回复见下一条消息',
  sentApart: '回复已作为单独的消息发出',
  overflow: '内容过长，完整回复见随后的文件',
  fileName: '完整回复.md',
  tools: (count: number) => `${count} 个工具`,
  ran: (count: number) => `已执行 ${count} 个工具`,
  earlier: (count: number) => `… 另有 ${count} 个较早调用`,
  groups: { command: '命令', file: '文件', web: '网络', session: '会话', other: '其他', notes: '说明' },
  failures: (count: number) => (count > 0 ? `（${count} 个失败）` : ''),
  plan: '计划',
  stepsBefore: (count: number) => `… 前面还有 ${count} 步`,
  stepsAfter: (count: number) => `… 后面还有 ${count} 步`,
  usage: {
    model: (name: string) => `模型 ${name}`,
    fallback: (name: string) => `已改用备用模型 ${name}`,
    restored: (name: string) => `已恢复使用 ${name}`,
    input: (tokens: string) => `输入 ${tokens}`,
    output: (tokens: string) => `输出 ${tokens}`,
    context: (percent: number) => `上下文已用 ${percent}%`,
  },
};

export type CardWords = typeof zh;

const tools = (count: number) => (count === 1 ? '1 tool' : `${count} tools`);

const en: CardWords = {
  language: 'en',
  thinking: 'Thinking',
  waiting: 'Thinking...',
  reasoning: 'Reasoning…',
  writing: 'Writing the reply…',
  working: 'Still working…',
  compacting: 'Compacting context…',
  delayed: 'Waiting for the model…',
  retrying: (attempt, most) => `The model is busy. Retry ${attempt} of ${most}`,
  queued: 'Queued…',
  tasks: 'Background tasks',
  moreTasks: (count) => `… and ${count} more`,
  awaiting: { approval: 'Waiting for approval', questions: 'Waiting for your answer' },
  seeAbove: ', in the card above',
  approval: {
    title: 'Approval needed',
    decide: { 'allow-once': 'Allow once', 'allow-always': 'Always allow', deny: 'Deny' },
    toType: (isGroup) => (isGroup ? 'Or mention me, and send:' : 'Or send:'),
    notYours: 'You are not allowed to approve this. ',
    hidden: 'Commands are hidden in this chat, so here it can only be denied. ',
    gaps: {
      unknown: 'The request could not be read, so here it can only be denied. ',
      cut: 'It is too long to show whole, so here it can only be denied. ',
      masked: 'Part of it is masked, so here it can only be denied. ',
    },
    inDirectChat: 'The approver has it in their direct chat, to read and allow.',
    inConsole: 'An approver can read and allow it in OpenClaw’s dashboard.',
  },
  questions: {
    submit: 'Done',
    toType: (isGroup, areSeveral, isMultiple) =>
      `Or ${isGroup ? 'mention me, and ' : ''}reply with a number, an option or your own answer` +
      `${areSeveral ? ', one line for each question' : ''}${isMultiple ? '. Put commas between several options' : ''}`,
  },
  notAsker: 'Only the person who asked can use this button.',
  exchanges: 'Approvals and replies',
  outcomes: {
    'allow-once': '✓ Allowed once',
    'allow-always': '✓ Always allowed',
    deny: '✗ Denied',
    answered: '✓ Answered',
    expired: '⌛ Expired',
    cancelled: '⏹ Cancelled',
    closed: 'Approval closed',
    detached: '⏸ Waiting for approval',
  },
  followUp: (text) => `↩ Follow-up received: ${text}`,
  stop: 'Stop',
  stopInGroup: 'Stop (asker only)',
  done: 'Done',
  failed: 'Not finished',
  stopped: 'Stopped',
  yielded: 'Continuing in the background',
  interrupted: 'Interrupted',
  resumed: 'Continuing after a restart. The reply follows below',
  sending: 'Sending the rest…',
  finished: 'The reply is ready, in the card above',
  cutShort: {
    refused: 'The reply stops here: Feishu did not accept the rest',
    audit: 'The reply stops here: the rest did not pass Feishu’s content check',
  },
  panel: '🧾 Process',
  task: '🧾 Background task',
  moved: 'The reply is in the next message',
  sentApart: 'The reply was sent as a message of its own',
  overflow: 'Too long for cards: the whole reply follows as a file',
  fileName: 'reply.md',
  tools,
  ran: (count) => `ran ${tools(count)}`,
  earlier: (count) => `… and ${count} earlier ${count === 1 ? 'call' : 'calls'}`,
  groups: {
    command: 'Commands',
    file: 'Files',
    web: 'Web',
    session: 'Sessions',
    other: 'Other',
    notes: 'Notes',
  },
  failures: (count) => (count > 0 ? ` (${count} failed)` : ''),
  plan: 'Plan',
  stepsBefore: (count) => `… ${count} before`,
  stepsAfter: (count) => `… ${count} more`,
  usage: {
    model: (name) => `Model ${name}`,
    fallback: (name) => `Fell back to ${name}`,
    restored: (name) => `Back on ${name}`,
    input: (tokens) => `${tokens} tokens in`,
    output: (tokens) => `${tokens} out`,
    context: (percent) => `${percent}% of context used`,
  },
};

export const CARD_WORDS: Record<CardSettings['language'], CardWords> = { zh, en };

/** `4s`, `2m03s`, `1h05m`. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const pad = (value: number) => String(value % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m${pad(seconds)}s` : `${Math.floor(minutes / 60)}h${pad(minutes)}m`;
}
