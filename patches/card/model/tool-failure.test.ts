import { expect, it } from 'vitest';
import { failureLine } from './tool-failure';

const frames =
  'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    raise KeyError(1)\n';

it.for([
  [
    `${frames}ModuleNotFoundError: No module named 'nope'\n\n(Command exited with code 1)`,
    "ModuleNotFoundError: No module named 'nope'",
  ],
  [
    `Loading\n${frames}KeyError: 1\n\nDuring handling of the above:\n\n${frames}app.Refused: closed`,
    'app.Refused: closed',
  ],
  ['  File "<string>", line 1\n    x=\n      ^\nSyntaxError: invalid syntax', 'SyntaxError: invalid syntax'],
  ["/a.js:1\nthrow new Error('boom')\n^\n\nError: boom\n    at a.js:1\n\nNode.js v24", 'Error: boom'],
  [
    'Exception in thread "main" java.io.IOException: full\n\tat A.main(A.java:1)',
    'Exception in thread "main" java.io.IOException: full',
  ],
  ["Cloning into 'x'...\nfatal: repository not found", 'fatal: repository not found'],
  ['> app@1 test\nRunning 9 tests\n\u001b[31m2 tests failed\u001b[0m', '2 tests failed'],
  ['正在导出\n导出失败：磁盘已满', '导出失败：磁盘已满'],
  ['SECURITY NOTICE: a warning that was cut sh', ''],
  [
    '\n<<<EXTERNAL_UNTRUSTED_CONTENT id="1">>>\nSource: Web Fetch\n---\nPage gone\n<<<END_EXTERNAL_UNTRUSTED_CONTENT id="1">>>',
    'Page gone',
  ],
  ['{"status": "error", "error": "No such file", "more": "cut sh', 'No such file'],
])('finds the cause in output %#', ([output, cause]) => {
  expect(failureLine({ content: [{ type: 'text', text: output }] })).toBe(cause);
});
