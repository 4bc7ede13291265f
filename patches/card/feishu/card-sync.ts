// What we know of a card as Feishu holds it, and which write brings it closest to a view. Makes no calls.
import type { CardView } from '../view/card-json';
import type { Failure } from './refusals';
import {
  batchWrite,
  PARTS,
  settingsWrite,
  streamWrite,
  valueOf,
  type Part,
  type Presence,
  type Write,
} from './writes';

/** How many rejections in a row end each kind of write. */
const PATIENCE = { batch: 2, content: 3, status: 2, panel: 1, note: 1, controls: 1, settings: 2 };
type Subject = keyof typeof PATIENCE;

const CONSEQUENCES: Record<Subject, string> = {
  batch: 'elements cannot be replaced, using content writes',
  content: 'the card takes no more text, the answer goes as a normal message',
  status: 'the status line cannot be written',
  panel: 'the process panel cannot be written',
  note: 'the footer cannot be written',
  controls: 'the buttons cannot be changed',
  settings: 'the card cannot be closed',
};

export class CardSync {
  /** A part whose last write failed is missing here: that write may have landed. */
  private readonly shown = new Map<Part, string | undefined>();
  private readonly rejections = new Map<Subject, number>();
  private readonly givenUp = new Set<Subject>();
  /** The answer that the card is known to hold. */
  private answer?: string;
  /** Feishu has been seen to accept typed text and show none of it, so the closing write repeats it. */
  private wasTyped = false;
  /** Closing inside a batch is documented, but every other client closes with a call of its own. */
  private needsConfirming: boolean;
  private keepsText = false;
  private readonly has: Presence;
  private isStreaming: boolean;
  private mayReopen = true;

  constructor(
    created: CardView,
    private readonly onGiveUp: (consequence: string, failure: Failure) => void,
  ) {
    for (const part of PARTS) this.shown.set(part, valueOf(created, part));
    this.answer = created.content;
    this.has = { panel: created.panel !== undefined, controls: created.controls !== undefined };
    this.isStreaming = this.needsConfirming = created.streaming;
    if (created.note === undefined) this.givenUp.add('note');
  }

  get showsText(): boolean {
    return this.answer !== '';
  }

  get status(): string | undefined {
    return this.shown.get('status');
  }

  showsControls(view: CardView): boolean {
    return this.shown.get('controls') === valueOf(view, 'controls');
  }

  holds({ content }: CardView): boolean {
    return this.answer === content;
  }

  /** Whatever text the card has, it keeps. */
  keepText(): void {
    this.keepsText = true;
  }

  /** The text is written again, whether or not it changes. */
  repeatText(): void {
    this.shown.delete('content');
  }

  /** Batches keep failing, where single writes may not. False if they have been given up already. */
  stopBatching(failure: Failure): boolean {
    if (this.givenUp.has('batch')) return false;
    this.giveUp('batch', failure);
    return true;
  }

  /** The part is about to change to something that Feishu has not refused. */
  forgive(part: Part): void {
    this.givenUp.delete(part);
    this.rejections.delete(part);
    if (part === 'content') this.keepsText = false;
  }

  next(given: CardView): Write | undefined {
    const takesNoText = this.givenUp.has('content') && !this.keepsText;
    if (takesNoText && (given.streaming || !this.holds(given))) return undefined;
    const view = this.writable(given);
    const pending = PARTS.filter((part) => this.isPending(view, part));
    // Written one at a time, a growing answer must not keep the other parts waiting.
    // The footer is not worth a call of its own, so it waits for a batch or the close.
    const part = view.streaming ? pending.findLast((each) => each !== 'note') : pending[0];
    const isUnconfirmed = this.needsConfirming && !view.streaming && !this.givenUp.has('settings');
    if (!part) return isUnconfirmed ? { ...settingsWrite(view), kind: 'confirm', parts: [] } : undefined;

    const isTyping = view.streaming && part === 'content';
    if (!isTyping && !this.givenUp.has('batch')) return batchWrite(view, pending, this.has);
    if (part === 'settings') return settingsWrite(view);
    if (part === 'controls' || (part === 'panel' && !this.has.panel))
      return batchWrite(view, [part], this.has);
    if (this.isStreaming) return streamWrite(view, part);
    const mayReopen = this.mayReopen && !this.givenUp.has('settings');
    return mayReopen ? settingsWrite({ ...view, streaming: true }) : batchWrite(view, [part], this.has);
  }

  succeeded({ kind, parts }: Write, given: CardView): void {
    const view = this.writable(given);
    for (const part of parts) {
      this.shown.set(part, valueOf(view, part));
      this.rejections.delete(part);
    }
    if (parts.includes('content')) [this.answer, this.wasTyped] = [given.content, kind === 'stream'];
    if (parts.includes('panel')) this.has.panel = true;
    if (parts.includes('controls')) this.has.controls = view.controls !== undefined;
    if (kind === 'confirm' || kind === 'settings') this.needsConfirming = false;
    if (parts.includes('settings')) this.isStreaming = view.streaming;
    if (kind === 'batch') this.rejections.delete('batch');
    // A reopening that does not let one write through is not tried again.
    if (kind === 'stream') this.mayReopen = true;
    if (kind === 'reopen') {
      [this.isStreaming, this.needsConfirming, this.mayReopen] = [true, true, false];
      if (!view.streaming) this.shown.delete('settings');
    }
  }

  failed(write: Write, view: CardView, failure: Failure): void {
    const { kind, parts } = write;
    const { trouble } = failure;
    for (const part of parts) this.shown.delete(part);
    if (kind === 'reopen' && !view.streaming) this.shown.delete('settings');
    // The actions ahead of a refused one may stay applied, and the text is the first.
    const mayHaveLanded =
      trouble === 'transient' || (kind === 'batch' && !['audit', 'markup'].includes(trouble));
    if (parts.includes('content') && mayHaveLanded && !this.holds(view)) this.answer = undefined;

    // Controls that may have been added must not outlive the card. If they have not been, the next write says so.
    const addsControls = parts.includes('controls') && !this.has.controls;
    if (addsControls) this.has.controls = true;

    if (trouble === 'transient') return;
    if (kind === 'confirm') this.reject('settings', failure);
    else if (kind === 'reopen') this.mayReopen = false;
    else if (trouble === 'expired' && this.isStreaming) this.isStreaming = false;
    else if (trouble === 'duplicate' && parts.includes('panel') && !this.has.panel) this.has.panel = true;
    else if (trouble === 'deleted' && parts.includes('controls') && !addsControls) this.has.controls = false;
    else this.reject(kind === 'batch' && !this.givenUp.has('batch') ? 'batch' : parts[0], failure);
  }

  private isPending(view: CardView, part: Part): boolean {
    const value = valueOf(view, part);
    if (value === undefined || this.givenUp.has(part) || (part === 'content' && this.keepsText)) return false;
    if (part === 'controls' && !view.controls) return this.has.controls;
    const isRepeated = part === 'content' && this.wasTyped && !view.streaming && !this.givenUp.has('batch');
    return isRepeated || value !== this.shown.get(part);
  }

  private reject(subject: Subject = 'content', failure: Failure): void {
    const count = (this.rejections.get(subject) ?? 0) + 1;
    this.rejections.set(subject, count);
    if (count >= PATIENCE[subject]) this.giveUp(subject, failure);
  }

  private giveUp(subject: Subject, failure: Failure): void {
    this.givenUp.add(subject);
    this.onGiveUp(CONSEQUENCES[subject], failure);
  }

  private writable(view: CardView): CardView {
    if (view.streaming || !this.givenUp.has('status')) return view;
    return { ...view, content: `${view.content}\n\n${view.status}` };
  }
}
