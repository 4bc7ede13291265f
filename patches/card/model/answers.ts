// Reads clicks and typed text as answers to the agent's questions, and words them for OpenClaw. Pure.
import type { Question } from './requests';

type Questions = readonly Question[];

const plain = (text: string) => text.normalize('NFKC').trim().toLowerCase();
const SEPARATORS = /[\s,;、，；]+/;

/** An option's own words come first, since they may be a number. */
function optionNamed({ options }: Question, text: string): number {
  const said = plain(text);
  const byLabel = options.findIndex(({ label }) => plain(label) === said);
  const byNumber = Number(/^(\d)[.。、)]?$/.exec(said)?.[1]) - 1;
  return byLabel < 0 && options[byNumber] ? byNumber : byLabel;
}

function answerFrom(question: Question, text: string): Question['answer'] {
  const whole = optionNamed(question, text);
  if (whole >= 0) return [whole];
  const parts = text.trim().split(SEPARATORS);
  const named = parts.map((part) => optionNamed(question, part));
  return question.isMultiple && !named.includes(-1) ? [...new Set(named)] : text.trim();
}

const changed = (questions: Questions, index: number, change: Partial<Question>): Questions =>
  questions.map((question, at) => (at === index ? { ...question, ...change } : question));

export const openQuestions = (questions: Questions): Question[] =>
  questions.filter(({ answer }) => answer === undefined);

/** OpenClaw takes no reply that leaves a question out. */
const NO_ANSWER = '(not answered)';

/**
 * One line for each open question, or one word for each where they all name options. Anything else answers the first.
 * A person's own words may be a correction, so they go at once, and do not wait for the other answers.
 */
export function withTyped(questions: Questions, text: string): Questions {
  const open = openQuestions(questions);
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const words = text.trim().split(SEPARATORS);
  const isWordEach =
    words.length === open.length &&
    open.every((question, index) => !question.isMultiple && optionNamed(question, words[index] ?? '') >= 0);
  const isOwnWords = open[0] !== undefined && typeof answerFrom(open[0], text) === 'string';
  const single = isOwnWords ? open.map((_, index) => (index === 0 ? text : NO_ANSWER)) : [text];
  const parts = isWordEach ? words : lines.length === open.length ? lines : single;
  return questions.map((question) => {
    const part = parts[open.indexOf(question)];
    return part === undefined ? question : { ...question, answer: answerFrom(question, part) };
  });
}

/** What a click does to one question. It says where things are to stand, so a second one changes nothing. */
export interface Selection {
  question: number;
  options: readonly number[];
  /** Otherwise the options are only ticked. */
  isAnswer: boolean;
}

export const withSelection = (questions: Questions, { question, options, isAnswer }: Selection): Questions =>
  changed(questions, question, isAnswer ? { answer: options } : { ticked: options });

export const withoutAnswers = (questions: Questions): Questions =>
  questions.map((question) => ({ ...question, answer: undefined }));

/** Options go by number: OpenClaw would take one that reads "Stop" for a command, and split one with a comma. */
export function replyTo(questions: Questions): string {
  const said = ({ answer = '' }: Question) =>
    typeof answer === 'string' ? answer : answer.map((index) => index + 1).join(',');
  const [only, another] = questions;
  if (only && !another) return said(only);
  return questions.map((question) => `${question.id}: ${said(question).replace(/\s+/g, ' ')}`).join('\n');
}
