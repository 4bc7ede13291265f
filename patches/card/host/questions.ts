// Reads OpenClaw's `ask_user` tool: its call, the prompt that it sends to the chat, and its result.
import type { ReplyPayload } from '../contract/host-types';
import { fields, filled, parseJson } from '../contract/values';
import { safeLine, type Secrets } from '../model/redact';
import type { Question, Questionnaire } from '../model/requests';
import { canonicalName } from '../model/tool-catalog';
import type { EventOf } from '../model/turn-state';

const CHARS = { header: 12, question: 300, label: 64, description: 100 };

const listOf = (value: unknown) => (Array.isArray(value) ? value.map(fields) : []);

/** OpenClaw refuses a call with over three questions, or over four options to one. */
export function readQuestions({ name, args }: EventOf<'tool-start'>, secrets: Secrets): Question[] {
  if (canonicalName(name) !== 'ask_user') return [];
  const safe = (text: unknown, chars: number) => safeLine(filled(text) ?? '', chars, secrets);
  return listOf(fields(args).questions).map(({ id, header, question, options, multiSelect }) => ({
    id: filled(id)?.trim() ?? '',
    header: safe(header, CHARS.header),
    text: safe(question, CHARS.question),
    options: listOf(options).map(({ label, description }) => ({
      label: safe(label, CHARS.label),
      description: safe(description, CHARS.description),
    })),
    isMultiple: multiSelect === true,
    ticked: [],
  }));
}

/** OpenClaw sends it once it is ready for the answer, and only to a chat that may hear from it. */
export const isQuestionPrompt = ({ channelData }: ReplyPayload): boolean =>
  channelData?.askUser !== undefined;

/** The answer may have come another way, as from OpenClaw's dashboard. */
export function withResult(asked: Questionnaire, { result, failed }: EventOf<'tool-end'>): Questionnaire {
  const text = filled(result) ?? filled(listOf(fields(result).content)[0]?.text) ?? '';
  const details = fields(fields(result).details ?? parseJson(text.slice(text.lastIndexOf('\n{'))));
  if (details.status !== 'answered')
    return {
      ...asked,
      by: undefined,
      outcome: failed || text.includes('cancelled') ? 'cancelled' : 'expired',
    };
  const answers = fields(fields(details.answers).answers);
  const questions = asked.questions.map((question) => {
    const given = answers[question.id];
    return Array.isArray(given) ? { ...question, answer: given.join(', ') } : question;
  });
  return { ...asked, questions, outcome: 'answered' };
}
