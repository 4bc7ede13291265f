// The words and the action for each code.
import { ANSWERS } from './answers';
import { BUILDS } from './builds';
import { FEISHU_TEST } from './feishu-test';
import { FILES } from './files';
import { CONFIG } from './config';
import { CONFIG_EDITS } from './config-edits';
import { CONTAINERS } from './containers';
import { FIXES } from './fixes';
import { REFUSALS } from './refusals';
import { FOLDERS } from './folders';
import { KEEP_ON } from './keep-on';
import { HEALTH } from './health';
import { HOST_CHANGES } from './host-changes';
import { OPERATIONS } from './operations';
import { RESTART } from './restart';
import { SERVERS } from './servers';
import { SIGN_IN } from './sign-in';

export const TABLE = {
  ...FILES,
  ...BUILDS,
  ...FEISHU_TEST,
  ...CONFIG,
  ...CONFIG_EDITS,
  ...FIXES,
  ...REFUSALS,
  ...HEALTH,
  ...ANSWERS,
  ...HOST_CHANGES,
  ...RESTART,
  ...FOLDERS,
  ...KEEP_ON,
  ...CONTAINERS,
  ...OPERATIONS,
  ...SERVERS,
  ...SIGN_IN,
};
export type TableCode = keyof typeof TABLE;
