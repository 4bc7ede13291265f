import { orElse } from '../common/read';

/**
 * Whether the bytes could be a whole bundle. OpenClaw starts, and calls itself ready, with one that is not.
 * A bundle's exports come last, so one that is cut short lacks them even where it still parses.
 */
export async function isWholeModule(bytes: Buffer): Promise<boolean> {
  const { parse } = await import('acorn');
  const program = orElse(
    () => parse(bytes.toString(), { ecmaVersion: 'latest', sourceType: 'module' }),
    null,
  );
  return program?.body.some((statement) => statement.type === 'ExportNamedDeclaration') ?? false;
}
