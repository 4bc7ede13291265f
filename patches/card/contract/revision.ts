/** Raise this with any change to the payload after a release: installs are offered an update by it. */
export const REVISION = 3;
