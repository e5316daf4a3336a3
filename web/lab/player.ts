// The playhead. It moves in slow motion, skips idle time, and tells its listeners on every frame, so that
// no packet causes a React render.
import type { Ns } from '../../sim/engine/time.ts';
import type { Mark } from '../../sim/scenarios/marks.ts';
import type { Stretch } from '../../sim/scenarios/playback.ts';

/** At the automatic speed, how long a typical delivery takes on the screen. */
const DELIVERY_MS = 2500;
/** How long something stays on the screen after it has happened. */
const LINGER_MS = 900;
/** A tab that was hidden picks up where it left off. */
const LONGEST_FRAME_MS = 100;

interface Extent {
  endNs: Ns;
  computedNs: Ns;
  typicalNs: Ns;
}

export interface Transport {
  playing: boolean;
  /** Wall time per simulated time; undefined for the automatic speed. */
  slowdown?: number;
}

export class Player {
  time: Ns = 0;
  private extent: Extent = { endNs: 0, computedNs: 0, typicalNs: 1e6 };
  private transport: Transport = { playing: !matchMedia('(prefers-reduced-motion: reduce)').matches };
  private stretch?: Stretch;
  /** Goes up whenever the marks in hand, or on their way, stop being true. */
  private version = 0;
  private loadedVersion = -1;
  private loading = false;
  private lastFrameMs = 0;
  private frameDue = false;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly watch: (from: Ns, recentNs: Ns) => Promise<Stretch | undefined>) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    this.wake();
    return () => this.listeners.delete(listener);
  };

  readonly snapshot = (): Transport => this.transport;

  get endNs(): Ns {
    return this.extent.endNs;
  }

  get slowdown(): number {
    return this.transport.slowdown ?? (DELIVERY_MS * 1e6) / Math.max(1e3, this.extent.typicalNs);
  }

  get lingerNs(): Ns {
    return (LINGER_MS * 1e6) / this.slowdown;
  }

  /** Empty while they belong to another run or lane. */
  get marks(): readonly Mark[] {
    return this.loadedVersion === this.version ? this.stretch!.marks : [];
  }

  /** Whether the marks in hand are those of the playhead. */
  get ready(): boolean {
    const { stretch, time } = this;
    if (!stretch || this.loadedVersion !== this.version) return false;
    return stretch.from <= time && (time < stretch.until || stretch.until >= this.endNs);
  }

  control(changes: Partial<Transport>): void {
    this.transport = { ...this.transport, ...changes };
    this.wake();
  }

  seek(time: Ns): void {
    this.time = Math.max(0, Math.min(time, this.extent.computedNs));
    this.wake();
  }

  fit(extent: Extent): void {
    this.extent = extent;
    if (this.time > extent.endNs) this.time = 0;
    this.wake();
  }

  reload(): void {
    this.version++;
    this.wake();
  }

  private wake(): void {
    if (this.frameDue) return;
    this.frameDue = true;
    requestAnimationFrame((nowMs) => this.frame(nowMs));
  }

  private frame(nowMs: number): void {
    this.frameDue = false;
    const elapsedMs = Math.min(LONGEST_FRAME_MS, nowMs - this.lastFrameMs);
    this.lastFrameMs = nowMs;
    if (this.ready && this.transport.playing) this.move(elapsedMs);
    if (!this.ready && this.time <= this.extent.computedNs) void this.load();
    for (const listener of this.listeners) listener();
    if (this.transport.playing) this.wake();
  }

  private move(elapsedMs: number): void {
    const { marks, until } = this.stretch!;
    const { time, lingerNs } = this;
    const happening = marks.filter(({ type }) => type !== 'flag');
    const busy = happening.some((mark) => mark.from <= time && time < mark.until + lingerNs);
    const idleUntil = busy ? time : (happening.find((mark) => mark.from > time)?.from ?? until);
    this.time =
      time >= this.endNs ? 0 : Math.min(until, Math.max(idleUntil, time + (elapsedMs * 1e6) / this.slowdown));
  }

  private async load(): Promise<void> {
    if (this.loading) return;
    this.loading = true;
    const { version } = this;
    const stretch = await this.watch(Math.floor(this.time), Math.ceil(this.lingerNs));
    this.loading = false;
    if (!stretch) return;
    this.stretch = stretch;
    this.loadedVersion = version;
    this.wake();
  }
}
