/** The version in package.json, filled in by the build. */
declare const APP_VERSION: string;
