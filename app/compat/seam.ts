// Confirms, from a bundle's syntax tree, that it has the names which the payload takes from it.
import { parse, type Node, type Pattern, type Program } from 'acorn';
import { SEAM } from '../../patches/card/contract/seam';

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => namesIn(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    default:
      return [];
  }
}

/** Each top-level name, with the statement that binds it. */
function* bindings({ body }: Program) {
  for (const statement of body) {
    const node = 'declaration' in statement ? statement.declaration : statement;
    let names: string[] = [];
    if (node?.type === 'ImportDeclaration') names = node.specifiers.map(({ local }) => local.name);
    else if (node?.type === 'VariableDeclaration') names = node.declarations.flatMap(({ id }) => namesIn(id));
    else if (node && 'id' in node && node.id) names = [node.id.name];
    if (node) for (const name of names) yield [name, node] as const;
  }
}

const isPlainFunction = (node: Node & { async?: boolean; generator?: boolean }) =>
  node.type === 'FunctionDeclaration' && !node.async && !node.generator;

/** What is missing or wrong, one sentence each. Empty if the payload can be appended to this source. */
export function checkSeam(source: string): string[] {
  let program: Program;
  try {
    program = parse(source, { ecmaVersion: 'latest', sourceType: 'module' });
  } catch (error) {
    return [`The bundle is not valid JavaScript: ${(error as Error).message}.`];
  }
  const bound = new Map(bindings(program));
  const problems = [SEAM.factory, ...SEAM.required]
    .filter((name) => !bound.has(name))
    .map((name) => `${name} is not declared at the top level of the bundle.`);
  const factory = bound.get(SEAM.factory);
  if (factory && !isPlainFunction(factory)) {
    problems.push(`${SEAM.factory} is not a plain function declaration, so the patch cannot wrap it.`);
  }
  return problems;
}
