// Applies the `whenRemote` rules of a schema to a value that has passed it.
import * as v from 'valibot';
import type { RemoteRule, Schema, Sender } from '../common/schema';

/** The parts of a valibot schema or action that can hold another schema or a rule. */
interface Node {
  type: string;
  pipe?: Node[];
  wrapped?: Node;
  item?: Node;
  entries?: Record<string, Node>;
  options?: Node[];
  metadata?: { whenRemote?: RemoteRule<unknown> };
}

function walk(node: Node, value: unknown, sender: Sender): unknown {
  if (value === null || value === undefined) return value;
  const into = (child: Node | undefined, part: unknown) => (child ? walk(child, part, sender) : part);
  if (node.pipe) return node.pipe.reduce<unknown>((result, step) => into(step, result), value);
  if (node.metadata?.whenRemote) return node.metadata.whenRemote(value, sender);
  if (node.wrapped) return into(node.wrapped, value);
  if (node.type === 'array') return (value as unknown[]).map((item) => into(node.item, item));
  if (node.type === 'variant' || node.type === 'union') {
    const matching = node.options?.find((option) => v.is(option as Schema<unknown>, value));
    return into(matching, value);
  }
  if (node.type === 'object' || node.type === 'loose_object' || node.type === 'strict_object') {
    const fields = Object.entries(value).map(
      ([key, part]) => [key, into(node.entries?.[key], part)] as const,
    );
    return Object.fromEntries(fields.filter(([, part]) => part !== undefined));
  }
  // An id inside such a schema would pass for one of this computer's.
  if (['items', 'key', 'value', 'rest', 'getter'].some((key) => key in node) || node.type === 'intersect')
    throw new Error(`A reply's schema cannot use "${node.type}".`);
  return value;
}

/** Makes what another machine sent safe to mix with this computer's own. */
export const localize = <T>(schema: Schema<T>, value: T, sender: Sender): T =>
  walk(schema, value, sender) as T;
