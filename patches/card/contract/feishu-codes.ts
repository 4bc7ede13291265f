// Feishu's codes that the manager explains too.
export const SCOPE_MISSING = 99991672;
export const QUOTA_SPENT = 99991403;
