import { lazyComponent } from '../ui/lazy-component';

export const Preview = lazyComponent(async () => (await import('./Preview')).Preview);
