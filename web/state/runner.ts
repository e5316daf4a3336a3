// Computes the Lab's modelled run in a worker, one slice at a time, and starts the latest request between slices.
import type { WorkerCrash } from '../../sim/base/worker-pool.ts';
import type { LabRequest, RunProgress, Started } from '../../sim/features/lab/service.ts';
import { call, onCrash, startWorkers } from '../platform/client.ts';

/** Redrawing the charts costs the animation a frame or two, so a run is redrawn less often the longer it takes. */
const REDRAW_MS = { first: 150, growth: 1.5, most: 1000 };

interface RunListener<Request> {
  /** Starts the request by calling `Runner.start`, and takes it out of `Runner.pending` when it is settled. */
  begin(request: Request): Promise<void>;
  onProgress(progress: RunProgress): void;
  onReading(name: string, share: number): void;
  onCrash(crash: WorkerCrash): void;
  onError(error: unknown): void;
}

export class Runner<Request> {
  /** The latest request that has neither started nor been refused. Earlier ones are skipped. */
  pending?: Request;
  /** After a crash the runner waits for the next request, and its new worker is empty until a run has started. */
  status: 'crashed' | 'empty' | 'ready' = 'empty';
  private finished = true;
  private computing = false;
  private pauses = 0;

  constructor(private readonly listener: RunListener<Request>) {
    startWorkers('lab');
    onCrash('lab', (crash) => {
      this.status = 'crashed';
      listener.onCrash(crash);
    });
  }

  request(request: Request): void {
    if (this.status === 'crashed') this.status = 'empty';
    this.pending = request;
    this.resume();
  }

  /** Replaces the worker's run, and computes the first slice. A refused request leaves the run as it was. */
  async start(request: LabRequest): Promise<Started & RunProgress> {
    const started = await call('lab.start', [request], {
      onProgress: ({ name, share }) => this.pending && this.listener.onReading(name, share),
    });
    this.status = 'ready';
    await call('lab.advance', []);
    return { ...started, ...(await this.progress()) };
  }

  /** Computes no further slice until the function that it returns is called. */
  pause(): () => void {
    this.pauses++;
    return () => {
      this.pauses--;
      this.resume();
    };
  }

  private async progress(): Promise<RunProgress> {
    const progress = await call('lab.progress', []);
    this.finished = progress.done === 1;
    return progress;
  }

  private resume(): void {
    if (this.computing || this.status === 'crashed') return;
    this.computing = true;
    this.compute().catch((error: unknown) => {
      this.computing = false;
      this.listener.onError(error);
      // A request may have come between a worker's end and the rejection of its call.
      if (this.pending) this.resume();
    });
  }

  private async compute(): Promise<void> {
    let shownMs = 0;
    let gapMs = REDRAW_MS.first;
    while (this.pending ?? (this.pauses === 0 && this.status === 'ready' && !this.finished)) {
      if (this.pending) {
        gapMs = REDRAW_MS.first;
        await this.listener.begin(this.pending);
      } else {
        const { isUrgent, standsStill } = await call('lab.advance', []);
        if (standsStill || (!isUrgent && performance.now() < shownMs + gapMs)) continue;
        shownMs = performance.now();
        gapMs = Math.min(REDRAW_MS.most, gapMs * REDRAW_MS.growth);
        this.listener.onProgress(await this.progress());
      }
    }
    this.computing = false;
    // A paused run's other workers would go on computing.
    if (this.pauses > 0) await call('lab.rest', []);
  }
}
