// The last test with Feishu of each of a bot's accounts. Only ids, codes and times are stored.
import * as v from 'valibot';
import { NEEDS, REFUSED_AT, STAGES, type Refusal } from '../../compat/feishu-test/protocol';
import { format, listOf } from './formats';
import { updateStore } from './store';

const TestRecord = v.object({
  account: v.string(),
  at: v.pipe(v.number(), v.finite()),
  kind: v.picklist(['test', 'sample']),
  /** `unknown`: Feishu gave no answer. `not-delivered`: it refused a sample's recipient, and not the card. */
  outcome: v.picklist(['passed', 'refused', 'unknown', 'not-delivered']),
  calls: v.number(),
  /** Absent if the test's process did not get to the end of this account. */
  result: v.optional(
    v.object({
      appId: v.nullable(v.string()),
      isLark: v.boolean(),
      lacking: v.nullable(v.array(v.picklist(NEEDS))),
      refusal: v.optional(
        v.object({
          at: v.picklist(REFUSED_AT),
          trouble: v.custom<Refusal['trouble']>((value) => typeof value === 'string'),
          code: v.number(),
        }),
      ),
    }),
  ),
  broke: v.optional(v.object({ stage: v.picklist(STAGES), timedOut: v.boolean() })),
  report: v.string(),
});
export type TestRecord = v.InferOutput<typeof TestRecord>;

/** Oldest first. */
export const FEISHU_TESTS = format('feishu-tests.json', 1, { tests: listOf(TestRecord) });

/** Whether the test showed if Feishu takes the account's card. */
export const isConclusive = ({ outcome }: TestRecord): boolean =>
  outcome === 'passed' || outcome === 'refused';

/** An inconclusive test does not replace a conclusive one, so an account has at most one of each. */
function withTest(tests: TestRecord[], test: TestRecord): TestRecord[] {
  const isKept = (earlier: TestRecord) =>
    earlier.account !== test.account || (isConclusive(earlier) && !isConclusive(test));
  return [...tests.filter(isKept), test];
}

export async function saveFeishuTests(dataDir: string, records: TestRecord[]): Promise<void> {
  await updateStore(dataDir, FEISHU_TESTS, ({ tests }) => ({ tests: records.reduce(withTest, tests) }));
}
