// The one built file that the command and the desktop app share. Each evaluates only the part that it asks for.
export const runCommand = () => import('./cli/main');
export const loadDesktopParts = () => import('./desktop-parts');
