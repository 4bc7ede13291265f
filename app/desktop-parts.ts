// What the desktop app takes from the built file that it shares with the command.
export { METHODS } from './manager/api/methods';
export { dispatch } from './manager/dispatch';
export { createJoinedManager } from './remote';
