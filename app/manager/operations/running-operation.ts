// One operation while it runs in this process: its steps, the commands that it has been given, and its outcome.
import type { Operation, OperationCommand, OperationOutcome, OperationStep } from '../api';
import type { Context } from '../context';
import type { HandOver } from '../stores/operation';
import type { OperationContext } from './context';

interface Hooks {
  /** Resolves to whether it is on disk. */
  save?: (state: Operation, handOver?: HandOver) => Promise<boolean>;
  assertLocked?: () => void;
}

export class RunningOperation {
  readonly context: OperationContext;
  state: Operation;
  /** What it leaves to the next manager. */
  handedOver?: HandOver;
  private readonly commands = { cancel: new AbortController(), now: new AbortController() };

  /** `about` is all of the operation, if another process began it. */
  constructor(
    context: Context,
    about: Pick<Operation, 'id' | 'botId' | 'kind' | 'request'> & Partial<Operation>,
    private readonly hooks: Hooks = {},
  ) {
    this.state = { by: context.actor, startedAt: Date.now(), plan: [], begun: [], outcome: null, ...about };
    this.context = {
      ...context,
      actor: this.state.by,
      cancelled: this.commands.cancel.signal,
      skipWait: this.commands.now.signal,
      assertLocked: () => hooks.assertLocked?.(),
      planSteps: (...steps) => this.update({ plan: [...new Set([...this.state.plan, ...steps])] }),
      beginStep: (step) => this.beginStep(step),
      setIntent: (intent) => this.update({ intent }),
      handOver: async (handOver) => {
        if (await hooks.save?.(this.state, handOver)) this.handedOver = handOver;
        return this.handedOver !== undefined;
      },
    };
  }

  handleCommand(command: Exclude<OperationCommand, 'dismiss'>): void {
    this.commands[command].abort();
  }

  emitState(): void {
    this.context.emit({ type: 'operation', operation: this.state });
  }

  finish(outcome: OperationOutcome): Operation {
    return (this.state = { ...this.state, outcome });
  }

  private beginStep(step: OperationStep): void {
    if (!this.state.begun.includes(step)) this.update({ begun: [...this.state.begun, step] });
    this.context.emit({ type: 'step', id: this.state.request.id ?? null, step });
  }

  private update(change: Partial<Operation>): void {
    this.state = { ...this.state, ...change };
    void this.hooks.save?.(this.state);
    this.emitState();
  }
}
