// One call to Feishu, through the plugin's own client, so that its domain, proxy and token apply.
import type { LarkClient } from '../contract/host-types';
import type { Journal } from './journal';
import type { AppLoad } from './pacing';
import { failureOf, type Failure } from './refusals';
import { fields, numeric, type Fields } from '../contract/values';

export interface ApiRequest {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/open-apis`, with `*` for each id. */
  route: string;
  ids?: string[];
  params?: Fields;
  headers?: Record<string, string>;
  data?: Fields;
}

export type ApiResult = { ok: true; data: Fields } | Failure;

export interface Connection {
  client: LarkClient;
  load: AppLoad;
  timeoutMs: number;
  forgetToken(): Promise<void>;
  /** Runs a call in the async context of the inbound message, whichever event set it off. */
  inContext<T>(call: () => T): T;
}

const ignore = () => undefined;
const SILENT = { error: ignore, warn: ignore, info: ignore, debug: ignore, trace: ignore };

export class Api {
  private readonly client: LarkClient;

  constructor(
    readonly connection: Connection,
    private readonly journal: Journal,
  ) {
    // The SDK would log a failed request whole, with its text and its token.
    this.client = Object.create(connection.client, { logger: { value: SILENT } }) as LarkClient;
  }

  /** Never rejects. A rejected token is refreshed once, and the request made again. */
  async call(request: () => ApiRequest, onLeaving?: () => void): Promise<ApiResult> {
    const result = await this.attempt(request(), onLeaving);
    if (result.ok || result.trouble !== 'token') return result;
    await this.connection.forgetToken();
    return this.attempt(request());
  }

  private async attempt(request: ApiRequest, onLeaving?: () => void): Promise<ApiResult> {
    const { method, route, ids = [], params, headers, data } = request;
    const unused = [...ids];
    const url = `/open-apis${route.replaceAll('*', () => encodeURIComponent(unused.shift() ?? ''))}`;
    await this.connection.load.admit(`${method} ${route}`);
    onLeaving?.();
    this.journal.count(url);
    let status: number | undefined;
    const options = {
      ...{ method, url, params, headers, data },
      timeout: this.connection.timeoutMs,
      // Feishu's code is in the body, whatever the status.
      validateStatus: (seen: number) => ((status = seen), true),
      $return_headers: true,
    };
    let response: Fields;
    try {
      response = fields(await this.connection.inContext(() => this.client.request(options)));
    } catch (error) {
      response = fields(fields(error).response);
      status = numeric(response.status);
    }
    const body = 'code' in response ? response : fields(response.data);
    if (body.code === 0) return { ok: true, data: fields(body.data) };
    if (status === undefined || status >= 400) this.journal.unmetered();
    return failureOf(body, status, fields(response.headers));
  }
}
