// The Lab's state. One worker computes the modelled run that is drawn; another repeats it for real.
import { proxy } from 'comlink';
import { createStore } from 'zustand';
import { fromS } from '../../sim/engine/time.ts';
import { isSavedRun, readSavedRun } from '../../sim/formats/saved-run/saved-run.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { trafficEnd } from '../../sim/run/common-params.ts';
import type { TracedMessage } from '../../sim/run/trace-events.ts';
import type { Timeline } from '../../sim/run/playback.ts';
import { PRESETS, presetById } from '../../sim/scenarios/presets.ts';
import { asStored } from '../../sim/scenarios/stored.ts';
import { backEndChoice } from '../platform/tokens/back-end.ts';
import type { LabRequest, RunProgress, Started } from '../platform/workers/lab-service.ts';
import { lazyWorker, WorkerCrash } from '../platform/workers/spawn.ts';
import { Checker, type RealCheck } from './checker.ts';
import { FIRST_PRESET, type LabLink } from '../platform/links/lab-link.ts';
import { openingLane } from './opening-lane.ts';
import { Player, prefersStillness } from './player.ts';
import { viewOf } from '../views/lab/worlds/index.ts';

export interface Shown extends Started, RunProgress {
  /** The preset that the scenario started from, if it was not a file. */
  preset?: string;
  /** The link that opened this run, if nothing has been changed since. */
  link?: LabLink;
  /** Whether that link came in a saved run. */
  saved?: boolean;
}

export interface LabState {
  run?: Shown;
  /** The scenario as the controls show it, which is ahead of `run` while a change is under way. */
  wanted: ScenarioInput;
  real: RealCheck;
  /** The lane that is animated. */
  lane: number;
  /** The controls that a link has hidden. */
  hidden: readonly string[];
  /** A long file that is being read. */
  reading?: { name: string; share: number };
  error?: string;
}

interface RunRequest extends LabRequest {
  preset?: string;
  /** Whether playback starts again from the beginning. */
  fresh: boolean;
  link?: LabLink;
  saved?: boolean;
  /** Why this run stands in for the one that was asked for. */
  excuse?: string;
}

/** Redrawing the charts after every slice would take the processor from the run and the animation. */
const REDRAW_MS = 150;

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Of two files with one name, the newer stays. */
const joined = (newer: File[], older: File[]) => [
  ...newer,
  ...older.filter(({ name }) => !newer.some((file) => file.name === name)),
];

export class LabStore {
  private readonly store = createStore<LabState>(() => ({
    wanted: {},
    real: { state: 'off' },
    lane: 0,
    hidden: [],
  }));
  // With these three, a component can pass the Lab to `useStore`.
  readonly getState = this.store.getState;
  readonly getInitialState = this.store.getInitialState;
  readonly subscribe = this.store.subscribe;
  private readonly set = this.store.setState;
  private readonly model = lazyWorker((cause) => this.lose(new WorkerCrash(cause)));
  private readonly checker = new Checker((cause) => this.set({ error: new WorkerCrash(cause).message }));
  /** A worker that has crashed waits for the user, and its successor is empty until it has started a run. */
  private worker: 'crashed' | 'empty' | 'ready' = 'empty';
  /** Every file that has been opened, so that Back can return to a run that reads one. */
  files: File[] = [];
  private wish?: RunRequest;
  private computing = false;
  private holds = 0;
  private fullHolds = 0;
  private wasPlaying = false;

  readonly player = new Player((from, recentNs) =>
    this.ask((lab) => lab.watch(this.state.lane, from, recentNs)),
  );

  constructor() {
    this.hearReading();
    backEndChoice.subscribe(() => {
      // A new worker has no tokens, so all of them come from the new back end.
      this.checker.stop();
      this.repeatForReal();
    });
  }

  private get state(): LabState {
    return this.getState();
  }

  /** The worker that holds the run, for views that look into it. */
  get service() {
    return this.model().lab;
  }

  /** Asks about the run. If there is no answer, the page says why. */
  async ask<Answer>(question: (lab: LabStore['service']) => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return this.worker === 'ready' ? await question(this.service) : undefined;
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** Whether `run` is about to be replaced. */
  get changing(): boolean {
    return this.wish !== undefined;
  }

  /** Whether the Lab plays, or will again when it is no longer held. */
  get playing(): boolean {
    return this.holds > 0 ? this.wasPlaying : this.player.playing;
  }

  choosePreset(preset: string, keys: ScenarioInput = {}): void {
    this.request({
      written: { ...presetById(preset).scenario, ...keys },
      files: this.files,
      preset,
      fresh: true,
    });
  }

  /** Shows a run as a link describes it. If the scenario is refused, the Lab says why and stays as it was. */
  open(link: LabLink, carried?: File[], beside: File[] = []): void {
    const preset = PRESETS.find(({ id }) => id === link.preset);
    const written = asStored(link.scenario) ?? presetById(link.preset ?? '').scenario;
    const named = preset?.scenario.kind === written.kind ? preset?.id : undefined;
    this.request({
      written,
      files: joined(carried ?? [], this.files),
      beside,
      preset: named,
      fresh: true,
      link,
      saved: carried !== undefined,
    });
  }

  /** Says what is wrong with a link. A Lab that is still empty shows its first screen. */
  refuseLink(cause: unknown): void {
    const excuse = `The shared run could not be opened: ${messageOf(cause)}`;
    this.set({ error: excuse });
    if (this.wish) this.wish.excuse = excuse;
    if (this.state.run ?? this.wish) return;
    const written = presetById(FIRST_PRESET).scenario;
    this.request({ written, files: [], preset: FIRST_PRESET, fresh: true, excuse });
  }

  showAllControls(): void {
    this.set({ hidden: [] });
  }

  /**
   * Stops the playback and the real run until the function that it returns is called. A full hold, which
   * leaves the processor to a benchmark, stops the modelled run too.
   */
  hold(full = true): () => void {
    if (full) this.fullHolds++;
    if (this.holds++ === 0) {
      this.wasPlaying = this.player.playing;
      this.player.control({ playing: false });
      if (this.state.real.state === 'running') this.checker.stop();
    }
    return () => {
      if (full) this.fullHolds--;
      this.carryOn();
      if (--this.holds > 0) return;
      this.player.control({ playing: this.wasPlaying });
      if (this.state.real.state === 'running') this.repeatForReal();
    };
  }

  change(keys: ScenarioInput): void {
    const { preset = this.state.run?.preset, fresh = false, files = this.files } = this.wish ?? {};
    this.request({ written: { ...this.state.wanted, ...keys }, files, preset, fresh });
  }

  openFiles(dropped: File[]): void {
    this.take(dropped).catch((error: unknown) => this.set({ error: messageOf(error) }));
  }

  private async take(dropped: File[]): Promise<void> {
    if (dropped.length === 0) return;
    for (const file of dropped) {
      if (!(await isSavedRun(file))) continue;
      const { run, files } = await readSavedRun(file).catch((error: unknown) => {
        throw new Error(`${file.name}: ${messageOf(error)}`);
      });
      this.open(
        { name: file.name, ...run },
        files,
        dropped.filter((other) => other !== file),
      );
      return;
    }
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
    this.player.waitAt(atUs * 1e3);
  }

  showLane(lane: number): void {
    this.set({ lane });
    this.player.reload();
    this.pace();
  }

  timeline(about: TracedMessage): Promise<Timeline | undefined> {
    return this.ask((lab) => lab.timeline(this.state.lane, about));
  }

  dismissError(): void {
    this.set({ error: undefined });
    if (this.worker === 'crashed' && this.wish) this.request(this.wish);
  }

  private hearReading(): void {
    const hear = (name: string, share: number) => this.wish && this.set({ reading: { name, share } });
    this.service.reportReading(proxy(hear)).catch((error: unknown) => this.report(error));
  }

  /** A crash has been reported already, by `lose`. */
  private report(error: unknown): void {
    if (!(error instanceof WorkerCrash)) this.set({ error: messageOf(error) });
  }

  /** The run is not started again unasked, since it may be what crashed the worker. */
  private lose({ message }: WorkerCrash): void {
    const { run } = this.state;
    this.worker = 'crashed';
    this.wish ??= run && { written: run.written, files: this.files, preset: run.preset, fresh: false };
    this.set({
      error: `${message}. Your scenario is kept, and runs again when you dismiss this.`,
      reading: undefined,
    });
  }

  private play(playing: boolean): void {
    if (this.holds > 0) this.wasPlaying = playing;
    else this.player.control({ playing });
  }

  private request(wish: RunRequest): void {
    // The real run's workers make way at once for the chart that the user is waiting for.
    this.checker.cancel();
    if (this.worker === 'crashed') {
      this.worker = 'empty';
      this.hearReading();
    }
    this.wish = wish;
    this.set({ wanted: wish.written });
    this.carryOn();
  }

  private carryOn(): void {
    if (this.computing || this.worker === 'crashed') return;
    this.computing = true;
    this.compute().catch((error: unknown) => {
      this.computing = false;
      this.report(error);
    });
  }

  /** Takes up the latest wish between slices, so that those made meanwhile cost nothing. */
  private async compute(): Promise<void> {
    let shownMs = 0;
    while (
      this.wish ??
      (this.fullHolds === 0 && this.worker === 'ready' && (this.state.run?.done ?? 1) < 1)
    ) {
      const { wish } = this;
      if (wish) await this.begin(wish);
      else {
        const progress = await this.model().lab.advance();
        if (progress.done < 1 && performance.now() < shownMs + REDRAW_MS) continue;
        shownMs = performance.now();
        this.set({ run: { ...this.state.run!, ...progress } });
      }
      this.pace();
    }
    this.computing = false;
  }

  private async begin(wish: RunRequest): Promise<void> {
    const { written, files, dropped = [], beside = [], link } = wish;
    const before = this.state.run;
    /** The controls follow the run again, unless they have moved since. */
    const settle = (now: ScenarioInput) => {
      if (this.wish !== wish) return {};
      this.wish = undefined;
      return { wanted: now };
    };
    let started: Started;
    try {
      started = await this.model().lab.start({ written, files, dropped, beside });
    } catch (error) {
      if (error instanceof WorkerCrash) throw error;
      this.set({ error: messageOf(error), reading: undefined, ...settle(before?.written ?? {}) });
      if (link) this.refuseLink(error);
      if (this.state.real.state === 'running') this.repeatForReal();
      return;
    }
    this.worker = 'ready';
    const progress = await this.model().lab.advance();
    const fromFile = started.fileName !== undefined;
    const fresh = wish.fresh || fromFile;
    const origin = fromFile
      ? {}
      : { preset: wish.preset, fileName: wish.fresh ? link?.name : before?.fileName };
    const last = started.lanes.length - 1;
    this.files = joined([...dropped, ...beside], files);
    this.set({
      run: { ...started, ...progress, ...origin, link, saved: wish.saved },
      lane: Math.min(
        fresh ? (link?.lane ?? openingLane(started.lanes, link?.scenario)) : this.state.lane,
        last,
      ),
      hidden: link ? (link.hidden ?? []) : this.state.hidden,
      error: wish.excuse,
      reading: undefined,
      ...settle(started.written),
    });
    if (fresh)
      this.player.restart(Math.min(started.endNs, fromS(link?.playheadS ?? started.scenario.warmupS)));
    if (link) this.play(link.playheadS === undefined && !prefersStillness());
    this.player.reload();
    this.repeatForReal();
  }

  private repeatForReal(): void {
    const { run } = this.state;
    if (run?.scenario.crypto !== 'real') {
      this.checker.cancel();
      this.set({ real: { state: 'off' } });
      return;
    }
    this.set({ real: { state: 'running', done: 0 } });
    if (this.holds > 0) return;
    const modelledDigest = () => (this.state.run!.done < 1 ? undefined : this.state.run!.result.digest);
    this.checker
      .repeat({ written: run.written, files: this.files }, modelledDigest, (real) => this.set({ real }))
      .catch((error: unknown) =>
        this.set({ error: `The real run failed: ${messageOf(error)}`, real: { state: 'off' } }),
      );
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
