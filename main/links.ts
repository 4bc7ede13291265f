const CONSOLES = ['https://open.feishu.cn/', 'https://open.larksuite.com/'];

/** The only pages that the window may have opened in the user's browser. The slash ends the host's name. */
export const isConsoleLink = (url: string): boolean => CONSOLES.some((start) => url.startsWith(start));
