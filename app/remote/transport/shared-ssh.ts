// All the shells on one server, over as few connections as it allows.
import { errorMessage } from '../../common/read';
import { ignore } from '../../engine/durable';
import { advise, Failure } from '../../manager/advice';
import type { Shell } from './shell';
import type { SshConnection } from './ssh';

/** The next shell often follows at once, as while a container restarts. */
const KEEP_UNUSED_MS = 5_000;

interface Link {
  connection: Promise<SshConnection>;
  shells: number;
  /** The server has refused one more shell on it. OpenSSH allows ten by default. */
  isFull: boolean;
  closing?: NodeJS.Timeout;
}

export class SharedSsh {
  private readonly links = new Set<Link>();
  private isClosed = false;

  constructor(
    private readonly name: string,
    private readonly connect: () => Promise<SshConnection>,
  ) {}

  /** Shells that are asked for during a sign-in share it, so a wrong password is tried once. */
  async shell(): Promise<Shell> {
    if (this.isClosed) throw new Failure(advise('gone'));
    const open = [...this.links].find(({ isFull }) => !isFull);
    const link = open ?? this.addLink();
    clearTimeout(link.closing);
    link.shells += 1;
    const connection = await link.connection;
    try {
      const shell = await connection.shell();
      let isOpen = true;
      const close = () => {
        if (!isOpen) return;
        isOpen = link.isFull = false;
        shell.close();
        this.release(link);
      };
      return { stdin: shell.stdin, stdout: shell.stdout, stderr: shell.stderr, close };
    } catch (error) {
      link.isFull = true;
      this.release(link);
      if (open) return this.shell();
      const advice = advise('cannot-start-there', { name: this.name, detail: errorMessage(error) });
      throw new Failure(advice, { transient: true });
    }
  }

  close(): void {
    this.isClosed = true;
    for (const link of this.links) this.drop(link);
  }

  private addLink(): Link {
    const link: Link = { connection: this.connect(), shells: 0, isFull: false };
    const forget = () => this.links.delete(link);
    this.links.add(link);
    link.connection.then(({ ended }) => ended.then(forget), forget).catch(ignore);
    return link;
  }

  private release(link: Link): void {
    if (--link.shells === 0) link.closing = setTimeout(() => this.drop(link), KEEP_UNUSED_MS).unref();
  }

  private drop(link: Link): void {
    this.links.delete(link);
    link.connection.then((connection) => connection.close(), ignore);
  }
}
