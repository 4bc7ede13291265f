// Preloaded into a gateway: its SDK has lost `getSessionEntry`, and has no successor.
process.getBuiltinModule('node:module').registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!url.endsWith('/plugin-sdk/session-store-runtime.js')) return loaded;
    // The plugin of today imports the old name for itself, so the name stays and its value goes.
    const source = String(loaded.source).replace(
      /(?<=^export \{.*) getSessionEntry,/m,
      ' gone as getSessionEntry,',
    );
    return { ...loaded, source: `${source}\nconst gone = undefined;` };
  },
});
