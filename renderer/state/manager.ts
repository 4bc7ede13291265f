import { useEffect, useState } from 'react';
import type { Method, ReplyOf, RequestOf } from '../../app/manager/api';
import { connect } from '../bridge';

export const bridge = connect();

/**
 * The reply to a call that only reads, repeated whenever `refreshKey` changes. Undefined until it comes.
 * The last reply to the same request stays meanwhile, so that nothing flickers.
 */
export function useReply<M extends Method>(
  method: M,
  request: RequestOf<M> | null,
  refreshKey?: unknown,
): ReplyOf<M> | undefined {
  const requestKey = JSON.stringify(request);
  const [last, setLast] = useState<{ requestKey: string; reply: ReplyOf<M> }>();
  useEffect(() => {
    const request = JSON.parse(requestKey) as RequestOf<M> | null;
    if (!request) return;
    let isCurrent = true;
    void bridge.call(method, request).then((reply) => {
      if (isCurrent) setLast({ requestKey, reply });
    });
    return () => {
      isCurrent = false;
    };
  }, [method, requestKey, refreshKey]);
  return last?.requestKey === requestKey ? last.reply : undefined;
}
