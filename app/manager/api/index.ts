// The one API that the window and the CLI both call. Types only, so that importing it builds no schema.
// Every value survives JSON.
import type * as v from 'valibot';
import type { Result } from '../advice/problem';
import type { ManagerEvent } from './events';
import type { METHODS } from './methods';

export type { CardSettings } from '../../../patches/card/contract/settings';
export type { Language, Text } from '../../common/text';
export type * from '../advice/next-step';
export type * from '../advice/problem';
export type * from './bot';
export type * from './events';
export type * from './feishu-test';
export type * from './fixes';
export type * from './install';
export type * from './keep-on';
export type * from './operations';
export type * from './packs';
export type * from './preferences';
export type * from './servers';
export type * from './sign-in';
export type * from './status';
export type * from './usage';

type Methods = typeof METHODS;

/** All that the window may call. */
export type Method = keyof Methods;
export type RequestOf<M extends Method> = v.InferOutput<Methods[M]['request']>;
export type ValueOf<M extends Method> = v.InferOutput<Methods[M]['reply']>;
export type ReplyOf<M extends Method> = Result<ValueOf<M>>;

/** No call rejects. */
type Api<Reach> = {
  [M in Method as Methods[M]['reach'] extends Reach ? M : never]: (
    request: RequestOf<M>,
  ) => Promise<ReplyOf<M>>;
};

export type ManagerApi = Api<'anywhere' | 'local'>;
export type ServersApi = Api<'joined'>;

export interface Manager extends ManagerApi {
  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: ManagerEvent) => void): () => void;
  /** Watches the files of the bots found, and emits `changed`, until the returned function is called. */
  watch(): () => void;
  /** Resolves once no write is under way. */
  idle(): Promise<void>;
}
