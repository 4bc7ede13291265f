import { COMMON } from '../language/common';
import { LOCALES } from '../language/text';
import { languageOf, useStore } from '../state/store';

/** Keeps the document's language and theme in step with the preferences, or with the system. */
export function syncAppearance(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  function apply() {
    const state = useStore.getState();
    const theme = state.preferences?.theme ?? 'system';
    const root = document.documentElement;
    root.dataset.theme = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
    root.lang = LOCALES[languageOf(state)];
    document.title = COMMON.app[languageOf(state)];
  }
  apply();
  systemIsDark.addEventListener('change', apply);
  window.addEventListener('languagechange', () => useStore.setState({ systemLocale: navigator.language }));
  useStore.subscribe((state, last) => {
    if (state.preferences !== last.preferences || state.systemLocale !== last.systemLocale) apply();
  });
}
