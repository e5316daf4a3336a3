// The Lab's state. One worker computes the modelled run that is drawn; another repeats it for real.
import { proxy } from 'comlink';
import type { Written } from '../../sim/scenarios/changes.ts';
import { trafficEnd } from '../../sim/scenarios/common-params.ts';
import type { About } from '../../sim/scenarios/marks.ts';
import type { Timeline } from '../../sim/scenarios/playback.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import type { LabRequest, Progress, Started } from '../workers/lab-service.ts';
import { lazyWorker } from '../workers/spawn.ts';
import { Player } from './player.ts';
import { viewOf } from './worlds/index.ts';

/** The real run waits for a slider to come to rest. */
const REAL_DELAY_MS = 400;

export type RealCheck =
  | { state: 'off' }
  | { state: 'running'; done: number }
  | { state: 'confirmed' | 'differs'; digest: string; wireDigest: string };

export interface Shown extends Started, Progress {
  /** The preset that the scenario started from, if it was not a file. */
  preset?: string;
}

export interface LabState {
  run?: Shown;
  /** The scenario as the controls show it, which is ahead of `run` while a change is under way. */
  wanted: Written;
  real: RealCheck;
  /** The lane that is animated. */
  lane: number;
  /** A long file that is being read. */
  reading?: { name: string; share: number };
  error?: string;
}

interface Wish extends LabRequest {
  preset?: string;
  /** Whether playback starts again from the beginning. */
  fresh: boolean;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class LabStore {
  private state: LabState = { wanted: {}, real: { state: 'off' }, lane: 0 };
  private readonly listeners = new Set<() => void>();
  private readonly crashed = (cause: string) => this.set({ error: `A worker stopped: ${cause}` });
  private readonly model = lazyWorker(this.crashed);
  private readonly checker = lazyWorker(this.crashed);
  private files: File[] = [];
  private wish?: Wish;
  private computing = false;
  /** Counts the runs started, so that a real run can tell when it has been overtaken. */
  private generation = 0;

  readonly player = new Player((from, recentNs) => this.model().lab.watch(this.state.lane, from, recentNs));

  constructor() {
    void this.model().lab.reportReading(
      proxy((name, share) => this.wish && this.set({ reading: { name, share } })),
    );
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly snapshot = (): LabState => this.state;

  choosePreset(preset: string): void {
    this.request({ written: presetById(preset).scenario, files: [], preset, fresh: true });
  }

  change(keys: Written): void {
    const { preset = this.state.run?.preset, fresh = false, files = this.files } = this.wish ?? {};
    this.request({ written: { ...this.state.wanted, ...keys }, files, preset, fresh });
  }

  openFiles(dropped: File[]): void {
    if (dropped.length === 0) return;
    this.request({
      written: this.state.wanted,
      files: this.files,
      dropped,
      preset: this.state.run?.preset,
      fresh: false,
    });
  }

  /** Adds an intervention at the playhead, and plays on from there. */
  intervene(intervention: object): void {
    const { scenario } = this.state.run!;
    const atUs = Math.min(Math.ceil(this.player.time / 1e3), Math.floor(trafficEnd(scenario) / 1e3) - 1);
    const earlier = (this.state.wanted.interventions ?? []) as object[];
    this.change({ interventions: [...earlier, { atS: atUs / 1e6, ...intervention }] });
    this.player.seek(atUs * 1e3);
  }

  showLane(lane: number): void {
    this.set({ lane });
    this.player.reload();
    this.pace();
  }

  timeline(about: About): Promise<Timeline> {
    return this.model().lab.timeline(this.state.lane, about);
  }

  dismissError(): void {
    this.set({ error: undefined });
  }

  private set(changes: Partial<LabState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }

  private request(wish: Wish): void {
    this.wish = wish;
    this.set({ wanted: wish.written });
    if (this.computing) return;
    this.computing = true;
    this.compute().catch((error: unknown) => {
      this.computing = false;
      this.set({ error: messageOf(error) });
    });
  }

  /** Takes up the latest wish between slices, so that those made meanwhile cost nothing. */
  private async compute(): Promise<void> {
    while (this.wish ?? (this.state.run && this.state.run.done < 1)) {
      const { wish } = this;
      if (wish) await this.begin(wish);
      else {
        const progress = await this.model().lab.advance();
        this.set({ run: { ...this.state.run!, ...progress } });
      }
      this.pace();
    }
    this.computing = false;
  }

  private async begin(wish: Wish): Promise<void> {
    const { written, files, dropped = [] } = wish;
    const before = this.state.run;
    /** The controls follow the run again, unless they have moved since. */
    const settle = (now: Written) => {
      if (this.wish !== wish) return {};
      this.wish = undefined;
      return { wanted: now };
    };
    let started: Started;
    try {
      started = await this.model().lab.start({ written, files, dropped }, false);
    } catch (error) {
      this.set({ error: messageOf(error), reading: undefined, ...settle(before?.written ?? {}) });
      return;
    }
    const progress = await this.model().lab.advance();
    const fromFile = started.fileName !== undefined;
    const fresh = wish.fresh || fromFile;
    const origin = fromFile
      ? {}
      : { preset: wish.preset, fileName: wish.fresh ? undefined : before?.fileName };
    const last = started.lanes.length - 1;
    this.files = [...dropped, ...files.filter(({ name }) => !dropped.some((file) => file.name === name))];
    this.set({
      run: { ...started, ...progress, ...origin },
      lane: fresh ? last : Math.min(this.state.lane, last),
      real: started.scenario.crypto === 'real' ? { state: 'running', done: 0 } : { state: 'off' },
      error: undefined,
      reading: undefined,
      ...settle(started.written),
    });
    if (fresh) this.player.restart(1e9 * started.scenario.warmupS);
    this.player.reload();
    const generation = ++this.generation;
    if (started.scenario.crypto !== 'real') return;
    this.repeatForReal(generation, { written: started.written, files: this.files }).catch((error: unknown) =>
      this.set({ error: `The real run failed: ${messageOf(error)}`, real: { state: 'off' } }),
    );
  }

  private async repeatForReal(generation: number, request: LabRequest): Promise<void> {
    const current = () => generation === this.generation;
    const rest = () => new Promise((resolve) => setTimeout(resolve, REAL_DELAY_MS));
    do await rest();
    while (current() && this.state.run!.done < 1);
    if (current()) await this.checker().lab.start(request, true);
    let shown = 0;
    while (current()) {
      const { result, done } = await this.checker().lab.advance();
      if (!current() || done === shown) continue;
      shown = done;
      if (done < 1) this.set({ real: { state: 'running', done } });
      else {
        const state = result.digest === this.state.run!.result.digest ? 'confirmed' : 'differs';
        this.set({ real: { state, digest: result.digest, wireDigest: result.wireDigest! } });
        return;
      }
    }
  }

  private pace(): void {
    const { run, lane } = this.state;
    if (!run) return;
    const typicalUs = Math.min(
      run.result.lanes[lane]!.latencyUs.p50 ?? Infinity,
      2000 * run.scenario.deadlineMs,
    );
    this.player.fit({
      endNs: run.endNs,
      computedNs: run.done * run.endNs,
      typicalNs: 1000 * typicalUs,
      steadySlowdown: viewOf(run).steadySlowdown,
    });
  }
}
