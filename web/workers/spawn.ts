import { wrap, type Remote } from 'comlink';
import type * as library from '../../sim/index.ts';
import type { LabService } from './lab-service.ts';

interface Services {
  library: Omit<typeof library, 'InputError'>;
  lab: Remote<LabService>;
}

/** A worker that starts when it is first used. */
export function lazyWorker(onCrash?: (cause: string) => void): () => Services {
  let services: Services | undefined;
  return () => {
    if (services) return services;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => onCrash?.(event.message || 'it could not be loaded'));
    return (services = wrap(worker) as unknown as Services);
  };
}
