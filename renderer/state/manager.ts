import { useEffect, useRef, useState } from 'react';
import type { Method, ReplyOf, RequestOf } from '../../app/manager/api';
import { connect } from '../bridge';

export const bridge = connect();

/**
 * The reply to a call that only reads, repeated whenever `refreshKey` changes. Undefined until it comes.
 * The last reply to the same request stays meanwhile, so that nothing flickers.
 */
export const useReply = <M extends Method>(
  method: M,
  request: RequestOf<M> | null,
  refreshKey?: unknown,
): ReplyOf<M> | undefined => useStored(method, request, refreshKey)[0];

/**
 * As `useReply`, for a method that both reads and saves. The reply to a successful save takes the place of
 * what was read, and of any read still on its way. Saves are made one after another, so the last click wins.
 */
export function useStored<M extends Method>(
  method: M,
  request: RequestOf<M> | null,
  refreshKey?: unknown,
): [read: ReplyOf<M> | undefined, save: (request: RequestOf<M>) => Promise<ReplyOf<M>>] {
  const requestKey = JSON.stringify(request);
  const [last, setLast] = useState<{ requestKey: string; reply: ReplyOf<M> }>();
  /** The one call whose reply is still wanted. */
  const newest = useRef({ requestKey });
  const lastSave = useRef<Promise<unknown>>(Promise.resolve());

  useEffect(() => {
    const call = (newest.current = { requestKey });
    const request = JSON.parse(requestKey) as RequestOf<M> | null;
    if (!request) return;
    void bridge.call(method, request).then((reply) => {
      if (newest.current === call) setLast({ requestKey, reply });
    });
  }, [method, requestKey, refreshKey]);

  async function save(request: RequestOf<M>): Promise<ReplyOf<M>> {
    const call = lastSave.current.then(() => bridge.call(method, request));
    lastSave.current = call;
    const reply = await call;
    if (reply.ok && newest.current.requestKey === requestKey) {
      newest.current = { requestKey };
      setLast({ requestKey, reply });
    }
    return reply;
  }

  return [last?.requestKey === requestKey ? last.reply : undefined, save];
}
