// The network between the app and a server, on loopback: it can be slow, and it can be cut.
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export interface Line {
  port: number;
  /** While set, nothing gets through. */
  isDown: boolean;
  /** Drops every connection, and stays down. */
  cut(): void;
  /** Cuts once the app has sent this many more bytes. */
  cutAfter(bytes: number): void;
  /** Resolves once the app has sent this many more bytes. Nothing gets through after that, but connections stay open. */
  stallAfter(bytes: number): Promise<void>;
  close(): void;
}

/** `delayMs` is added to each round trip. */
export async function lineTo(port: number, delayMs = 0): Promise<Line> {
  const sockets = new Set<Socket>();
  let allowance = Infinity;
  let onSpent = () => line.cut();
  let isStalled = false;
  const later = (work: () => void) => (delayMs > 0 ? setTimeout(work, delayMs / 2) : work());
  function carry(from: Socket, to: Socket): void {
    sockets.add(from);
    from.on('data', (chunk) => isStalled || later(() => to.write(chunk))).on('error', () => {});
    from.on('close', () => {
      sockets.delete(from);
      later(() => to.end());
    });
  }
  const server = createServer({ noDelay: true }, (near) => {
    if (line.isDown) return void near.destroy();
    const far = connect({ host: '127.0.0.1', port, noDelay: true });
    near.on('data', ({ length }) => (allowance -= length) < 0 && onSpent());
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const line: Line = {
    port: (server.address() as AddressInfo).port,
    isDown: false,
    cut() {
      [line.isDown, allowance] = [true, Infinity];
      for (const socket of sockets) socket.destroy();
    },
    cutAfter: (bytes) => void (allowance = bytes),
    stallAfter: (bytes) =>
      new Promise((resolve) => {
        allowance = bytes;
        onSpent = () => {
          isStalled = true;
          resolve();
        };
      }),
    close() {
      line.cut();
      server.close();
    },
  };
  return line;
}
