// Stands in for the `claude` program behind OpenClaw's Claude CLI back end: the scripted model, in that program's
// JSON lines. As the real one, it makes the tool calls itself. Here each succeeds and does nothing,
// but for OpenClaw's session tools, which go to the gateway's MCP server.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';

const [modelUrl, ...args] = process.argv.slice(2);
const session_id = args[args.findIndex((arg) => /^--(?:session-id|resume)$/.test(arg)) + 1];
const usage = { input_tokens: 10, output_tokens: 10 };
const print = (line) => console.log(JSON.stringify({ ...line, session_id }));
const stream = (event) => print({ type: 'stream_event', event });

async function* deltasFor(prompt) {
  const body = JSON.stringify({ messages: [{ role: 'user', content: prompt }], tools: [{ name: 'Bash' }] });
  const response = await fetch(`${modelUrl}/chat/completions`, { method: 'POST', body });
  for await (const line of createInterface(Readable.fromWeb(response.body))) {
    if (line.startsWith('data: {')) yield JSON.parse(line.slice('data: '.length)).choices[0].delta;
  }
}

/** One message of the model's. Returns its blocks. */
async function respond(prompt) {
  const message = { id: `msg_${randomUUID()}`, role: 'assistant', content: [], usage };
  const blocks = message.content;
  const endBlock = () =>
    blocks.length > 0 && stream({ type: 'content_block_stop', index: blocks.length - 1 });
  const startBlock = (block) => {
    endBlock();
    stream({ type: 'content_block_start', index: blocks.length, content_block: block });
    blocks.push(block);
  };
  const addToBlock = (delta) => stream({ type: 'content_block_delta', index: blocks.length - 1, delta });

  stream({ type: 'message_start', message });
  for await (const { content: text, tool_calls: calls = [] } of deltasFor(prompt)) {
    if (text) {
      if (blocks.length === 0) startBlock({ type: 'text', text: '' });
      addToBlock({ type: 'text_delta', text });
      blocks[0].text += text;
    }
    for (const { id, function: call } of calls) {
      startBlock({ type: 'tool_use', id, name: call.name, input: {} });
      addToBlock({ type: 'input_json_delta', partial_json: call.arguments });
      blocks.at(-1).input = JSON.parse(call.arguments);
    }
  }
  endBlock();
  print({ type: 'assistant', message });
  stream({ type: 'message_stop' });
  return blocks;
}

async function call({ name, input }) {
  const tool = /^mcp__openclaw__(sessions_\w+)$/.exec(name)?.[1];
  if (!tool) return 'ok';
  const config = readFileSync(args[args.indexOf('--mcp-config') + 1], 'utf8');
  const { url, headers } = JSON.parse(config.replace(/\$\{(\w+)\}/g, (_, key) => process.env[key] ?? ''))
    .mcpServers.openclaw;
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: tool, arguments: input },
    }),
  });
  return (await response.json()).result.content;
}

async function answer(prompt) {
  print({ type: 'system', subtype: 'init', tools: ['Bash', 'Read', 'Write', 'WebSearch'] });
  for (;;) {
    const blocks = await respond(prompt);
    const results = [];
    for (const block of blocks.filter(({ type }) => type === 'tool_use'))
      results.push({ type: 'tool_result', tool_use_id: block.id, content: await call(block) });
    if (results.length === 0)
      return print({ type: 'result', subtype: 'success', result: blocks[0]?.text ?? '', usage });
    print({ type: 'user', message: { role: 'user', content: results } });
  }
}

if (args.includes('--version')) console.log('2.1.0 (Claude Code)');
else if (args.includes('stream-json')) {
  for await (const line of createInterface(process.stdin)) {
    const { type, request_id, message } = JSON.parse(line);
    if (type === 'user') await answer(message.content);
    if (type === 'control_request')
      print({ type: 'control_response', response: { subtype: 'success', request_id, response: {} } });
  }
}
