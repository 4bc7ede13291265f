import { lazyComponent } from '../ui/lazy-component';

export const Changes = lazyComponent(async () => (await import('./Changes')).Changes);
