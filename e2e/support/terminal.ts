// The built command at a real terminal, where it asks questions.
import { run } from '../../app/openclaw/run';
import { CLI } from './home';

const TYPIST = `
import json, os, pty, sys
answers = json.loads(os.environ.pop('TYPED'))
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
seen, answered = b'', 0
try:
  while True:
    seen += os.read(terminal, 4096)
    if answers and answers[0][0].encode() in seen[answered:]:
      answered = len(seen)
      os.write(terminal, (answers.pop(0)[1] + '\\r').encode())
except OSError: sys.stdout.buffer.write(seen)`;

/** Types each answer once its prompt has appeared. Returns all that the terminal showed. */
export async function atTerminal(
  args: string[],
  env: NodeJS.ProcessEnv,
  answers: [prompt: string, answer: string][],
): Promise<string> {
  const options = { env: { ...env, TYPED: JSON.stringify(answers) }, timeoutMs: 600_000 };
  return (await run(['python3', '-c', TYPIST, process.execPath, CLI, ...args], options)).stdout;
}
