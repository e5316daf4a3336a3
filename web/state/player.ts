// The playhead. It moves in slow motion, skips idle time, and tells its listeners on every frame, so that
// no packet causes a React render.
import { createStore } from 'zustand';
import type { Ns } from '../../sim/engine/time.ts';
import { describesState, type TraceEvent } from '../../sim/run/trace-events.ts';
import type { Stretch } from '../../sim/run/playback.ts';
import { keptOverReload } from '../platform/kept.ts';

/** At the automatic speed, how long a typical delivery takes on the screen. */
const DELIVERY_MS = 2500;
/** How long something stays on the screen after it has happened. */
const LINGER_MS = 900;
/** Longer frames count as this long, so that a tab that was hidden continues where it stopped. */
const LONGEST_FRAME_MS = 100;

interface Extent {
  endNs: Ns;
  computedNs: Ns;
  typicalNs: Ns;
}

interface PlaybackState {
  playing: boolean;
  /** Wall time per simulated time; undefined for the automatic speed. */
  slowdown?: number;
  /** The automatic speed of a scene that moves, at which no time is skipped. The scene's view sets it. */
  steadySlowdown?: number;
}

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class Player {
  time: Ns = 0;
  /** While this is above zero, the playhead stands still, although `playing` may be true. */
  holds = 0;
  private extent: Extent = { endNs: 0, computedNs: 0, typicalNs: 1e6 };
  readonly playback = createStore<PlaybackState>((_, get) => ({
    playing: !prefersReducedMotion(),
    slowdown: keptOverReload('speed', () => get().slowdown),
  }));
  private stretch?: Stretch;
  /** The next stretch, which is fetched while the current one plays. */
  private following?: Stretch;
  /** It goes up whenever the trace events that are loaded or requested become out of date. */
  private version = 0;
  private loadedVersion = -1;
  private loading = false;
  /** The wall time of the last frame. */
  private readonly frames = createStore(() => ({ nowMs: 0 }));
  private frameDue = false;

  constructor(private readonly watch: (from: Ns, recentNs: Ns) => Promise<Stretch | undefined>) {}

  /** Calls the listener on the next frame, and on every later one in which something may have moved. */
  subscribe(listener: () => void): () => void {
    this.wake();
    return this.frames.subscribe(listener);
  }

  get playing(): boolean {
    return this.playback.getState().playing;
  }

  get endNs(): Ns {
    return this.extent.endNs;
  }

  get slowdown(): number {
    const { slowdown, steadySlowdown } = this.playback.getState();
    return slowdown ?? steadySlowdown ?? (DELIVERY_MS * 1e6) / Math.max(1e3, this.extent.typicalNs);
  }

  get lingerNs(): Ns {
    return (LINGER_MS * 1e6) / this.slowdown;
  }

  /** The trace events of the previous run or lane stay until the new ones arrive, so that the scene does not blink. */
  get events(): readonly TraceEvent[] {
    return this.stretch?.events ?? [];
  }

  /** Whether the loaded trace events cover the playhead. */
  get ready(): boolean {
    const { stretch, time } = this;
    if (!stretch || this.loadedVersion !== this.version) return false;
    return stretch.from <= time && (time < stretch.until || stretch.until >= this.endNs);
  }

  control(changes: Partial<PlaybackState>): void {
    this.playback.setState(changes);
    this.wake();
  }

  seek(time: Ns): void {
    this.time = Math.max(0, Math.min(time, this.extent.computedNs));
    this.wake();
  }

  /** Unlike `seek`, it may go past what is computed, and waits there until the run has got that far. */
  waitAt(time: Ns): void {
    this.time = time;
    this.wake();
  }

  /** Moves the playhead, and forgets the trace events of the previous scene. */
  restart(time: Ns): void {
    this.waitAt(time);
    this.stretch = undefined;
  }

  fit(extent: Extent): void {
    this.extent = extent;
    if (this.time > extent.endNs) this.time = 0;
    this.wake();
  }

  reload(): void {
    this.version++;
    this.following = undefined;
    this.wake();
  }

  /** Asks for another frame. */
  wake(): void {
    if (this.frameDue) return;
    this.frameDue = true;
    requestAnimationFrame((nowMs) => this.frame(nowMs));
  }

  private frame(nowMs: number): void {
    this.frameDue = false;
    const elapsedMs = Math.min(LONGEST_FRAME_MS, nowMs - this.frames.getState().nowMs);
    const moving = this.playing && this.holds === 0;
    if (this.ready && moving) this.move(elapsedMs);
    this.loadAhead();
    this.frames.setState({ nowMs });
    // A playhead that waits for the run is woken by the run's progress, and leaves it the processor meanwhile.
    if (moving && this.ready) this.wake();
  }

  private move(elapsedMs: number): void {
    const { time, endNs } = this;
    const reached = Math.max(this.idleUntil(), time + (elapsedMs * 1e6) / this.slowdown);
    this.time =
      time >= endNs ? 0 : Math.min(reached, (this.following ?? this.stretch!).until, this.extent.computedNs);
  }

  private idleUntil(): Ns {
    const { time, lingerNs } = this;
    if (this.playback.getState().steadySlowdown !== undefined) return time;
    const { events, until } = this.stretch!;
    const happening = events.filter((event) => !describesState(event));
    if (happening.some((event) => event.from <= time && time < event.until + lingerNs)) return time;
    return happening.find((event) => event.from > time)?.from ?? until;
  }

  private loadAhead(): void {
    if (!this.ready && this.following) {
      this.stretch = this.following;
      this.following = undefined;
    }
    const from = this.ready ? this.stretch!.until : Math.floor(this.time);
    const wanted = this.ready ? this.playing && !this.following && from < this.endNs : this.endNs > 0;
    if (wanted && !this.loading && from <= this.extent.computedNs) void this.load(from);
  }

  private async load(from: Ns): Promise<void> {
    this.loading = true;
    const { version } = this;
    const stretch = await this.watch(from, Math.ceil(2 * this.lingerNs));
    this.loading = false;
    if (stretch && version === this.version) {
      if (!this.ready) this.stretch = stretch;
      else if (stretch.from === this.stretch!.until) this.following = stretch;
      this.loadedVersion = version;
    }
    this.wake();
  }
}
