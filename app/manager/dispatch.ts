// Validates and routes the calls of callers that are not trusted: the page, over IPC or HTTP.
import * as v from 'valibot';
import { advise } from './advice';
import type { ManagerApi, Method, Result, ServersApi } from './api';
import { METHODS } from './api/methods';

const isMethod = (name: unknown): name is Method => typeof name === 'string' && Object.hasOwn(METHODS, name);

export async function dispatch(
  manager: ManagerApi & Partial<ServersApi>,
  method: unknown,
  request: unknown,
): Promise<Result<unknown>> {
  const refuse = (detail: string) => ({
    ok: false as const,
    problem: { ...advise('bad-request', { detail }), changed: false },
  });
  if (!isMethod(method) || !manager[method]) return refuse('there is no such method');
  if (Array.isArray(request)) return refuse('it is a list');
  const parsed = v.safeParse(METHODS[method].request, request, { abortEarly: true });
  if (!parsed.success)
    return refuse(
      `${v.getDotPath(parsed.issues[0])?.slice(0, 80) ?? 'it'} is missing, not allowed or too long`,
    );
  return (manager[method] as (request: unknown) => Promise<Result<unknown>>)(parsed.output);
}
