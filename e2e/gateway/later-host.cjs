// Preloaded into a gateway: its SDK has lost `getSessionEntry` and, if FPM_SESSION_CALL says so, has the successor.
const SUCCESSOR = `
export async function getSessionEntryAsync(where) {
  await new Promise((resolve) => setTimeout(resolve, 300));
  console.log('getSessionEntryAsync was called');
  return getSessionEntry(where);
}
`;

process.getBuiltinModule('node:module').registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.endsWith('/plugin-sdk/session-store-runtime.js')) return loaded;
    // The plugin of today imports the old name for itself, so the name stays and its value goes.
    const source = String(loaded.source).replace(
      /(?<=^export \{.*) getSessionEntry,/m,
      ' gone as getSessionEntry,',
    );
    const successor = process.env.FPM_SESSION_CALL === 'async' ? SUCCESSOR : '';
    return { ...loaded, source: `${source}\nconst gone = undefined;${successor}` };
  },
});
