// The app's own settings.
import * as v from 'valibot';
import { flag, list, string } from '../../common/schema';

export const Preferences = v.object({
  language: v.picklist(['system', 'en', 'zh']),
  theme: v.picklist(['system', 'light', 'dark']),
  /** The user had "Keep watch" on in an earlier release, and has not yet been told that it is gone. */
  keepWatch: flag,
  /** Changed only by `addFolder` and `forgetFolder`. */
  folders: list(string),
});
export type Preferences = v.InferOutput<typeof Preferences>;
