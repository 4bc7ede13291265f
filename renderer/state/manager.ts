import { useEffect, useState } from 'react';
import type { Method, ReplyOf, RequestOf } from '../../app/manager/api';
import { connect } from '../bridge';

export const bridge = connect();

/**
 * The reply to a call that only reads, asked again whenever `freshness` changes. Undefined until it comes.
 * The last reply to the same request stays meanwhile, so that nothing flickers.
 */
export function useReply<M extends Method>(
  method: M,
  request: RequestOf<M> | null,
  freshness?: unknown,
): ReplyOf<M> | undefined {
  const asked = JSON.stringify(request);
  const [last, setLast] = useState<{ asked: string; reply: ReplyOf<M> }>();
  useEffect(() => {
    const request = JSON.parse(asked) as RequestOf<M> | null;
    if (!request) return;
    let wanted = true;
    void bridge.call(method, request).then((reply) => wanted && setLast({ asked, reply }));
    return () => void (wanted = false);
  }, [method, asked, freshness]);
  return last?.asked === asked ? last.reply : undefined;
}
