// What we know of a card as Feishu holds it, and which write brings it closest to a view. Makes no calls.
import type { CardView } from '../view/card-json';
import type { Failure } from './refusals';
import { batchWrite, PARTS, settingsWrite, streamWrite, valueOf, type Part, type Write } from './writes';

/** How many rejections in a row end each kind of write. */
const PATIENCE = { batch: 2, content: 3, status: 2, panel: 1, note: 1, settings: 2 };
type Subject = keyof typeof PATIENCE;

const CONSEQUENCES: Record<Subject, string> = {
  batch: 'elements cannot be replaced, using content writes',
  content: 'the card takes no more text, the answer goes as a normal message',
  status: 'the status line cannot be written',
  panel: 'the process panel cannot be written',
  note: 'the footer cannot be written',
  settings: 'the card cannot be closed',
};

export class CardSync {
  /** A part whose last write failed is missing here: that write may have landed. */
  private readonly shown = new Map<Part, string | undefined>();
  private readonly rejections = new Map<Subject, number>();
  private readonly givenUp = new Set<Subject>();
  /** The answer that the card is known to hold. */
  private answer?: string;
  private hasPanel: boolean;
  private isStreaming: boolean;
  private mayReopen = true;

  constructor(
    created: CardView,
    private readonly onGiveUp: (consequence: string, failure: Failure) => void,
  ) {
    for (const part of PARTS) this.shown.set(part, valueOf(created, part));
    this.answer = created.content;
    this.hasPanel = created.panel !== undefined;
    this.isStreaming = created.streaming;
    if (created.note === undefined) this.givenUp.add('note');
  }

  get showsText(): boolean {
    return this.answer !== '';
  }

  holds({ content }: CardView): boolean {
    return this.answer === content;
  }

  /** The part is about to change to something that Feishu has not refused. */
  forgive(part: Part): void {
    this.givenUp.delete(part);
    this.rejections.delete(part);
  }

  next(given: CardView): Write | undefined {
    if (this.givenUp.has('content') && (given.streaming || !this.holds(given))) return undefined;
    const view = this.writable(given);
    const pending = PARTS.filter((part) => {
      const value = valueOf(view, part);
      return value !== undefined && value !== this.shown.get(part) && !this.givenUp.has(part);
    });
    // Written one at a time, a growing answer must not keep the other parts waiting.
    const part = view.streaming ? pending.at(-1) : pending[0];
    if (!part) return undefined;

    const isTyping = view.streaming && part === 'content';
    if (!isTyping && !this.givenUp.has('batch')) return batchWrite(view, pending, this.hasPanel);
    if (part === 'settings') return settingsWrite(view);
    if (part === 'panel' && !this.hasPanel) return batchWrite(view, [part], false);
    if (this.isStreaming) return streamWrite(view, part);
    const mayReopen = this.mayReopen && !this.givenUp.has('settings');
    return mayReopen ? settingsWrite({ ...view, streaming: true }) : batchWrite(view, [part], true);
  }

  succeeded({ kind, parts }: Write, given: CardView): void {
    const view = this.writable(given);
    for (const part of parts) {
      this.shown.set(part, valueOf(view, part));
      this.rejections.delete(part);
    }
    if (parts.includes('content')) this.answer = given.content;
    if (parts.includes('panel')) this.hasPanel = true;
    if (parts.includes('settings')) this.isStreaming = view.streaming;
    if (kind === 'batch') this.rejections.delete('batch');
    // A reopening that does not let one write through is not tried again.
    if (kind === 'stream') this.mayReopen = true;
    if (kind === 'reopen') {
      [this.isStreaming, this.mayReopen] = [true, false];
      if (!view.streaming) this.shown.delete('settings');
    }
  }

  /** `isFinal`: a transient trouble has outlasted our retries. */
  failed(write: Write, view: CardView, failure: Failure, isFinal: boolean): void {
    const { kind, parts } = write;
    for (const part of parts) this.shown.delete(part);
    if (kind === 'reopen' && !view.streaming) this.shown.delete('settings');
    if (parts.includes('content') && !this.holds(view)) this.answer = undefined;

    if (failure.trouble === 'transient' && !isFinal) return;
    if (kind === 'reopen') this.mayReopen = false;
    else if (failure.trouble === 'expired' && this.isStreaming) this.isStreaming = false;
    else if (failure.trouble === 'duplicate' && parts.includes('panel') && !this.hasPanel)
      this.hasPanel = true;
    else this.reject(kind === 'batch' && !this.givenUp.has('batch') ? 'batch' : parts[0], failure, isFinal);
  }

  private reject(subject: Subject = 'content', failure: Failure, isFinal: boolean): void {
    const count = (this.rejections.get(subject) ?? 0) + 1;
    this.rejections.set(subject, count);
    if (count < PATIENCE[subject] && !isFinal) return;
    this.givenUp.add(subject);
    this.onGiveUp(CONSEQUENCES[subject], failure);
  }

  private writable(view: CardView): CardView {
    if (view.streaming || !this.givenUp.has('status')) return view;
    return { ...view, content: `${view.content}\n\n${view.status}` };
  }
}
