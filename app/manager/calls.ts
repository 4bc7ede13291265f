// Turns use cases into calls of the API: finds what an id names, runs operations, and returns failures as data.
import { advise, Failure, toProblem } from './advice';
import { reinstall } from './advice/remedies';
import type { Operation, OperationKind, OperationOutcome, Result, Target } from './api';
import type { Context } from './context';
import type { FoundBot, FoundCopy } from './discovery/bots';
import { Registry } from './discovery/registry';
import type { OperationContext } from './operations/context';
import { Runner } from './operations/runner';

type Work<Request, Reply> = (request: Request) => Reply | Promise<Reply>;

export function requireCopy({ copy }: { copy?: FoundCopy }): FoundCopy {
  if (!copy) throw new Failure(advise('gone'));
  return copy;
}

export interface BotOperation<Request, Reply> {
  kind: Exclude<OperationKind, 'practice'> | ((request: Request) => Exclude<OperationKind, 'practice'>);
  work(
    context: OperationContext,
    found: { bot: FoundBot; copy?: FoundCopy },
    request: Request,
  ): Promise<Reply>;
  outcomeOf?: (reply: Reply) => OperationOutcome;
}

export class Calls {
  readonly registry: Registry;
  readonly runner: Runner;
  private readonly pending = new Set<Promise<unknown>>();

  constructor(private readonly context: Context) {
    this.registry = new Registry(context);
    this.runner = new Runner(context);
  }

  query<Request, Reply>(work: Work<Request, Reply>) {
    return async (request: Request): Promise<Result<Reply>> => {
      try {
        return { ok: true, value: await work(request) };
      } catch (error) {
        return { ok: false, problem: toProblem(error) };
      }
    };
  }

  /** A call that changes something: `idle` waits until it ends, and `changed` is then emitted. */
  mutation<Request extends object, Reply>(
    work: Work<Request, Reply>,
    isWrite: (request: Request) => unknown = () => true,
  ) {
    return (request: Request): Promise<Result<Reply>> => {
      const result = this.query(work)(request);
      if (!isWrite(request)) return result;
      this.pending.add(result);
      return result.finally(() => {
        this.pending.delete(result);
        const botId = 'id' in request ? this.registry.botOf(String(request.id))?.id : undefined;
        this.context.emit({ type: 'changed', ...(botId && { bots: [botId] }) });
      });
    };
  }

  withBot<Request extends Target, Reply>(
    work: (found: { bot: FoundBot; copy?: FoundCopy }, request: Request) => Reply | Promise<Reply>,
  ) {
    return async (request: Request): Promise<Reply> => {
      const found = await this.registry.resolve(request.id);
      return this.withBotDetails(found, async () => work(found, request));
    };
  }

  /** Work with steps, done under the bot's lock. */
  operation<Request extends Target & Operation['request'] & { dryRun?: boolean }, Reply>(
    spec: BotOperation<Request, Reply>,
  ) {
    return this.mutation(async (request: Request): Promise<Reply> => {
      const { bot } = await this.registry.resolve(request.id);
      const operation = {
        kind: typeof spec.kind === 'string' ? spec.kind : spec.kind(request),
        request,
        // The bot is read again once it is locked: whoever held the lock may have changed it.
        work: (context: OperationContext) =>
          this.withBot((found) => spec.work(context, found, request))(request),
        outcomeOf: spec.outcomeOf,
      };
      return request.dryRun ? this.runner.dryRun(bot, operation) : this.runner.runOnBot(bot, operation);
    });
  }

  async idle(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }

  /** Adds the bot's id to a failure, and the command to reinstall the plugin where that is the way back. */
  private async withBotDetails<Reply>(
    { bot, copy }: { bot: FoundBot; copy?: FoundCopy },
    work: () => Promise<Reply>,
  ) {
    try {
      return await work();
    } catch (error) {
      const problem = toProblem(error);
      const remedy = problem.code === 'no-original' && reinstall(this.context, bot, copy?.version ?? null);
      throw new Failure(problem, { ...remedy, subject: { ...problem.subject, bot: bot.id } });
    }
  }
}
