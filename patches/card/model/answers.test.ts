import { expect, it } from 'vitest';
import { openQuestions, replyTo, withTyped } from './answers';

const question = (id, labels, isMultiple = false) => ({
  id,
  options: labels.map((label) => ({ label })),
  isMultiple,
});
const CITY = question('city', ['北京', 'New York', '1']);
const DAYS = question('days', ['Mon', 'Tue', 'Wed'], true);
const SEAT = question('seat', ['Aisle', 'Window']);

it.for([
  [[CITY], ' new york ', '2'],
  [[CITY], '２。', '2'],
  [[CITY], '1', '3'],
  [[CITY], '7', '7'],
  [[CITY], '北京 or\nthereabouts', '北京 or\nthereabouts'],
  [[DAYS], '1、wed，1', '1,3'],
  [[DAYS], 'Mon, if it is dry', 'Mon, if it is dry'],
  [[CITY, SEAT], '北京 2', 'city: 1\nseat: 2'],
  [[CITY, DAYS, SEAT], 'Paris: 8th\r\n\r\n1 2\r\naisle', 'city: Paris: 8th\ndays: 1,2\nseat: 1'],
  [[CITY, SEAT], 'Do not book', 'city: Do not book\nseat: (not answered)'],
])('%#: typed text becomes a reply', ([questions, typed, reply]) => {
  expect(replyTo(withTyped(questions, typed))).toBe(reply);
});

it('takes one answer at a time, in order', () => {
  const first = withTyped([CITY, SEAT], 'New York');
  expect(openQuestions(first)).toEqual([SEAT]);
  expect(replyTo(withTyped(first, 'anywhere\nbut\nthe back'))).toBe('city: 2\nseat: anywhere but the back');
});
