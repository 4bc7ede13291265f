import { lazily } from '../ui/lazily';

export const Preview = lazily(async () => (await import('./Preview')).Preview);
