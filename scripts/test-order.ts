// Without an earlier run to go by, vitest starts the largest files first, and some small ones take minutes.
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Starts these files first, so that none of them is still running alone at the end. */
export const startingWith = (...paths: string[]) =>
  class extends BaseSequencer {
    override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
      const first = paths.flatMap((path) => files.filter(({ moduleId }) => moduleId.endsWith(path)));
      return [...new Set([...first, ...(await super.sort(files))])];
    }
  };
