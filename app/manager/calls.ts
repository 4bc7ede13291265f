// Turns use cases into calls of the API: finds what an id names, runs operations, and returns failures as data.
import { advise, Failure, toProblem } from './advice';
import { reinstall } from './advice/remedies';
import type {
  AdviceCode,
  OperationKind,
  OperationOutcome,
  OperationStep,
  Problem,
  Result,
  Target,
} from './api';
import type { Context } from './context';
import type { FoundBot, FoundCopy } from './discovery/bots';
import { Registry } from './discovery/registry';
import { Runner, type OperationContext } from './operations/runner';
import { statusOfBot } from './status/bot';
import { logActivity, readActivity } from './stores/activity';

type Work<Request, Reply> = (request: Request) => Reply | Promise<Reply>;

/** These only say that there was nothing to try. */
const NOT_WORTH_LOGGING: AdviceCode[] = ['not-lost', 'already-tried', 'fix-needs-consent'];

/** A check or a restart that fails within an install is logged as that. */
const ACTION_AT: Partial<Record<OperationStep, 'adopt' | 'restart'>> = {
  seam: 'adopt',
  rehearse: 'adopt',
  wait: 'restart',
  restart: 'restart',
  health: 'restart',
  undo: 'restart',
};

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
  private readonly underWay = new Set<Promise<unknown>>();

  constructor(private readonly context: Context) {
    this.registry = new Registry(context);
    this.runner = new Runner(context);
  }

  reading<Request, Reply>(work: Work<Request, Reply>) {
    return async (request: Request): Promise<Result<Reply>> => {
      try {
        return { ok: true, value: await work(request) };
      } catch (error) {
        return { ok: false, problem: toProblem(error) };
      }
    };
  }

  /** `idle` waits for it, and its end is announced as a change. */
  writing<Request extends object, Reply>(
    work: Work<Request, Reply>,
    isWrite: (request: Request) => unknown = () => true,
  ) {
    return (request: Request): Promise<Result<Reply>> => {
      const result = this.reading(work)(request);
      if (!isWrite(request)) return result;
      this.underWay.add(result);
      return result.finally(() => {
        this.underWay.delete(result);
        const botId = 'id' in request ? this.registry.botIdOf(String(request.id)) : undefined;
        this.context.emit({ type: 'changed', ...(botId && { bots: [botId] }) });
      });
    };
  }

  onBot<Request extends Target, Reply>(
    work: (found: { bot: FoundBot; copy?: FoundCopy }, request: Request) => Reply | Promise<Reply>,
  ) {
    return async (request: Request): Promise<Reply> => {
      const found = await this.registry.resolve(request.id);
      return this.withRemedy(found, async () => work(found, request));
    };
  }

  /** Work with steps, which the runner owns and whose failure is logged. */
  operation<Request extends Target & { dryRun?: boolean; unattended?: boolean }, Reply>(
    spec: BotOperation<Request, Reply>,
  ) {
    return this.writing(async (request: Request): Promise<Reply> => {
      const found = await this.registry.resolve(request.id);
      const kind = typeof spec.kind === 'string' ? spec.kind : spec.kind(request);
      // A dry run is no news to anyone else, and waits for nobody.
      const runner = request.dryRun ? new Runner({ ...this.context, emit() {} }) : this.runner;
      return runner.run({
        botId: found.bot.id,
        kind,
        request,
        work: (context) => this.withRemedy(found, () => spec.work(context, found, request)),
        outcomeOf: spec.outcomeOf,
        async onFailure({ code }: Problem, step) {
          if (request.dryRun || kind === 'remove' || NOT_WORTH_LOGGING.includes(code)) return;
          const entry = {
            action: (step && ACTION_AT[step]) ?? kind,
            bundle: found.copy?.bundle ?? null,
            outcome: code,
          };
          // A schedule would log the same refusal every few minutes.
          const [last] = request.unattended ? await readActivity(found.bot.dataDir).catch(() => []) : [];
          if (last?.action !== entry.action || last.outcome !== code)
            await logActivity(found.bot.dataDir, entry);
        },
        status: async () => statusOfBot(this.context, (await this.registry.resolve(found.bot.id)).bot),
      });
    });
  }

  async idle(): Promise<void> {
    while (this.underWay.size > 0) await Promise.all(this.underWay);
  }

  /** The engine does not know OpenClaw's commands. */
  private async withRemedy<Reply>(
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
