import { lazily } from '../ui/lazily';

export const Changes = lazily(async () => (await import('./Changes')).Changes);
