// A place where bots live, other than the account that we began as: another account, a WSL distro or a container.
import type { Machine } from '../../manager/api';
import type { Launch } from '../transport/shell';
import type { SharedFolder } from './folders';

export interface Place {
  id: string;
  kind: Exclude<Machine['kind'], 'ssh'>;
  name: string;
  /** The place that it is in. Absent for one that is right on the computer or the server. */
  parentId?: string;
  launch: Launch;
  folders: SharedFolder[];
  /** A path that the user names is this place's if it is within one of these outside folders. */
  owns: string[];
  /** It shows signs of a bot, so a failure to reach it is worth showing. */
  isExpected: boolean;
  /** For a container. One that is stopped or crashing is reached through a helper container. */
  container?: { id: string; usesHelper: boolean; isGateway: boolean };
}
