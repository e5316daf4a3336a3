// The Lab's state, and what the user can do to it. One worker computes the modelled run that is drawn, and
// another repeats it with real cryptography.
import { createStore } from 'zustand';
import type { KeyError } from '../../sim/base/input-error.ts';
import { messageOf } from '../../sim/base/message-of.ts';
import { WorkerCrash } from '../../sim/base/worker-pool.ts';
import { fromS } from '../../sim/engine/time.ts';
import { findNamed } from '../../sim/run/attachments.ts';
import { trafficEnd } from '../../sim/run/common-params.ts';
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { call } from '../platform/client.ts';
import { EMBEDDED } from '../platform/embedding.ts';
import { distinctFile, fileId, keepFiles } from '../platform/kept-files.ts';
import { FIRST_PRESET, type LabLink } from '../platform/links/lab-link.ts';
import { pluginChange, type PluginChange } from '../platform/plugins.ts';
import { backEndChoice, RealRun } from './checker.ts';
import { replacement, type LabState, type RefusedChange, type Shown } from './lab-state.ts';
import { openingLane } from './opening-lane.ts';
import { Player, prefersReducedMotion } from './player.ts';
import { absentPlugins, afterChange, withoutSchemes } from './plugin-lanes.ts';
import { keepFilesOf, linkedFiles, matchFiles, withFiles, type MissingFiles } from './run-files.ts';
import { linkRequest, presetRequest, savedRunRequest, type RunRequest } from './run-request.ts';
import { Runner } from './runner.ts';

export type { LabState, RefusedChange, Shown };

export class LabStore {
  private readonly store = createStore<LabState>(() => ({
    wanted: {},
    real: { state: 'off' },
    lane: 0,
    hidden: [],
    files: [],
  }));
  // With these three, a component can pass the Lab to `useStore`.
  readonly getState = this.store.getState;
  readonly getInitialState = this.store.getInitialState;
  readonly subscribe = this.store.subscribe;
  private readonly set = this.store.setState;

  private readonly runner = new Runner<RunRequest>({
    begin: (request) => this.begin(request),
    onProgress: (progress) => {
      this.set({ run: { ...this.state.run!, ...progress } });
      this.fitPlayer();
    },
    onReading: (name, share) => this.set({ reading: { name, share } }),
    onCrash: (crash) => this.reportCrash(crash),
    onError: (error) => this.report(error),
  });
  private readonly realRun = new RealRun({
    modelledDigest: () => (this.state.run!.done < 1 ? undefined : this.state.run!.result.digest),
    onCheck: (real) => this.set({ real }),
    onError: (error) =>
      this.set({ error: `The real run failed: ${messageOf(error)}`, real: { state: 'off' } }),
  });

  readonly player = new Player((from, recentNs) =>
    this.ask(() => call('lab.watch', [this.state.lane, from, recentNs])),
  );

  constructor() {
    backEndChoice.subscribe(() => {
      // A new worker has no tokens, so all of them come from the new back end.
      this.realRun.stop();
      this.repeatForReal();
    });
    pluginChange.subscribe((change) => this.followPlugins(change));
  }

  private get state(): LabState {
    return this.getState();
  }

  /** Asks about the run. If there is no answer, the page says why. */
  async ask<Answer>(question: () => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return this.runner.status === 'ready' ? await question() : undefined;
    } catch (error) {
      this.report(error);
      return undefined;
    }
  }

  /** Whether `run` is about to be replaced. */
  get changing(): boolean {
    return this.runner.pending !== undefined;
  }

  choosePreset(preset: string, keys?: ScenarioInput): void {
    this.request(presetRequest(preset, keys));
  }

  /** Shows a run as a link describes it. If the scenario is refused, the Lab says why and stays as it was. */
  open(link: LabLink): void {
    this.request(linkRequest(link));
  }

  /** Says what is wrong with a link. A Lab that is still empty shows its first screen. */
  refuseLink(cause: unknown): void {
    const fallbackReason = `The shared run could not be opened: ${messageOf(cause)}`;
    this.set({ error: fallbackReason });
    if (this.runner.pending) this.runner.pending.fallbackReason = fallbackReason;
    else if (!this.state.run) this.request({ ...presetRequest(FIRST_PRESET), fallbackReason });
  }

  async openFiles(given: File[]): Promise<void> {
    const dropped = given.map((file) => distinctFile(file, file.name));
    try {
      if (await this.supplyMissing(dropped)) return;
      const saved = await savedRunRequest(dropped);
      const { wanted, run } = this.state;
      this.request(saved ?? { written: wanted, dropped, preset: run?.preset, fresh: false });
    } catch (error) {
      this.report(error);
    }
  }

  /** Runs a link that lacks files on the user's files of the same names. Its digest then no longer applies. */
  acceptDifferingFiles(): void {
    const { request, differing } = this.state.missing!;
    const link = request.link!;
    const files = link.files?.filter(({ name }) => !findNamed(differing, name));
    void keepFiles(differing);
    this.set({ files: withFiles(differing, this.state.files) });
    this.open({ ...link, files, digest: undefined });
  }

  runWithoutPlugins(): void {
    const { request, plugins } = this.state.missing!;
    const link = request.link && { ...request.link, digest: undefined, lane: undefined };
    this.request({
      ...request,
      link,
      written: withoutSchemes(request.written, plugins!),
      changed: undefined,
    });
  }

  undoReplacement(): void {
    this.request(this.state.replaced!.undo);
  }

  /** Changes keys of the scenario. It resolves when the run has started, or else with the refusal. */
  change(keys: ScenarioInput): Promise<RefusedChange | undefined> {
    const { preset = this.state.run?.preset, fresh = false, carried, changed } = this.runner.pending ?? {};
    const written = { ...this.state.wanted, ...keys };
    this.request({ written, preset, fresh, carried, changed: { ...changed, ...keys } });
    return new Promise((resolve) => {
      const stop = this.subscribe(({ refusal }) => {
        if (this.changing) return;
        stop();
        resolve(refusal);
      });
    });
  }

  /** Adds an intervention at the playhead, and plays on from there. */
  intervene(intervention: object): Promise<RefusedChange | undefined> {
    const { scenario } = this.state.run!;
    const atUs = Math.min(Math.ceil(this.player.time / 1e3), Math.floor(trafficEnd(scenario) / 1e3) - 1);
    const earlier = (this.state.wanted.interventions ?? []) as object[];
    this.player.waitAt(atUs * 1e3);
    return this.change({ interventions: [...earlier, { atS: atUs / 1e6, ...intervention }] });
  }

  showLane(lane: number): void {
    this.set({ lane });
    this.player.reload();
    this.fitPlayer();
  }

  showAllControls(): void {
    this.set({ hidden: [] });
  }

  /**
   * Stops the playback and the real run until the function that it returns is called. A full hold, which
   * leaves the processor to a benchmark, stops the modelled run too.
   */
  hold(full = true): () => void {
    const resumeRun = full ? this.runner.pause() : undefined;
    if (this.player.holds++ === 0 && this.state.real.state === 'running') this.realRun.stop();
    return () => {
      resumeRun?.();
      if (--this.player.holds > 0) return;
      this.player.wake();
      if (this.state.real.state === 'running') this.repeatForReal();
    };
  }

  dismiss(notice: 'refusal' | 'missing' | 'replaced'): void {
    this.set({ [notice]: undefined });
  }

  dismissError(): void {
    this.set({ error: undefined });
    const { status, pending } = this.runner;
    if (status === 'crashed' && pending) this.request(pending);
  }

  /** Returns false if no link is waiting for any of these files. */
  private async supplyMissing(given: File[]): Promise<boolean> {
    const { missing } = this.state;
    if (!missing) return false;
    const { matching, differing } = await matchFiles(missing, given);
    await keepFiles(matching);
    this.set({ files: withFiles(matching, this.state.files), missing: { ...missing, differing } });
    if (matching.length > 0 && differing.length === 0) this.open(missing.request.link!);
    return matching.length + differing.length > 0;
  }

  /** A crash has been reported already, by `reportCrash`. */
  private report(error: unknown): void {
    if (!(error instanceof WorkerCrash)) this.set({ error: messageOf(error) });
  }

  /** The run waits for the user before it starts again, since it may be what crashed the worker. */
  private reportCrash({ message }: WorkerCrash): void {
    const { run } = this.state;
    this.runner.pending ??= run && { written: run.written, preset: run.preset, fresh: false };
    this.set({
      error: `${message}. Your scenario is kept, and runs again when you dismiss this.`,
      reading: undefined,
    });
  }

  /** The change has ended the worker, so the run starts again in a new one. */
  private followPlugins(change: PluginChange): void {
    const { run, missing } = this.state;
    const request = missing?.request ?? this.runner.pending ?? presetRequest(FIRST_PRESET);
    this.set({ error: undefined });
    // A run that waits for a file or a plug-in opens as it was made.
    if (missing && !(missing.plugins && change.before)) {
      this.request(request);
      return;
    }
    const written = afterChange(request.written, change, run?.scenario.schemes);
    const link = request.link && { ...request.link, digest: undefined };
    const again = { ...request, link, written, changed: undefined, fallback: undefined };
    const fallback = { ...again, written: withoutSchemes(written, [change.after?.id]) };
    this.request({ ...again, fallback: change.after && fallback });
  }

  private request(request: RunRequest): void {
    // The real run's workers make way at once for the chart that the user is waiting for.
    this.realRun.cancel();
    this.runner.request(request);
    this.set({ wanted: request.written, refusal: undefined, missing: undefined, replaced: undefined });
  }

  private async begin(request: RunRequest): Promise<void> {
    const { written, link, dropped = [], carried, beside = [] } = request;
    try {
      const linked = await (link && !carried ? linkedFiles(link, this.state.files) : undefined);
      const [plugins, needed] = [absentPlugins(written), linked?.absent ?? []];
      if (plugins.length + needed.length > 0) {
        this.askFor({ request, needed, differing: [], ...(plugins.length > 0 && { plugins }) });
        return;
      }
      const files = withFiles(linked?.found ?? carried ?? [], this.state.files);
      const given = [...dropped, ...beside, ...(carried ?? [])];
      // The page hashes the files while the worker reads them.
      const [run] = await Promise.all([
        this.runner.start({ written, files, dropped, beside }),
        Promise.allSettled(given.map(fileId)),
      ]);
      const opened = withFiles([...dropped, ...beside], files);
      this.show(request, { ...run, files: await keepFilesOf(run.written, opened, given) }, opened);
    } catch (error) {
      if (error instanceof WorkerCrash) throw error;
      this.refuse(request, error);
    }
  }

  /** The controls follow the run again, unless the user has moved them since the request. */
  private settle(request: RunRequest, wanted: ScenarioInput): Partial<LabState> {
    if (this.runner.pending !== request) return { reading: undefined };
    this.runner.pending = undefined;
    return { reading: undefined, wanted };
  }

  private askFor(missing: MissingFiles): void {
    const { request } = missing;
    if (this.runner.pending !== request) return;
    const { run } = this.state;
    // The other views need a run, even while the Lab shows none.
    if (this.runner.status === 'ready') this.repeatForReal();
    else this.choosePreset(FIRST_PRESET);
    this.set({ missing, ...this.settle(request, run?.written ?? {}) });
  }

  private refuse(request: RunRequest, error: unknown): void {
    const { changed: refused, link, fallback } = request;
    if (fallback && this.runner.pending === request) {
      this.request({
        ...fallback,
        fallbackReason: `The plug-in has no lane in this run: ${messageOf(error)}`,
      });
      return;
    }
    const { path, fault: message = messageOf(error) } = error as Partial<KeyError>;
    const reason = refused ? { refusal: { refused, path, message } } : { error: messageOf(error) };
    this.set({ ...reason, ...this.settle(request, this.state.run?.written ?? {}) });
    if (link) this.refuseLink(error);
    if (this.state.real.state === 'running') this.repeatForReal();
  }

  private show(request: RunRequest, run: Shown, files: File[]): void {
    const { link, preset } = request;
    const before = this.state;
    const fromFile = run.fileName !== undefined;
    const fresh = request.fresh || fromFile;
    const origin = fromFile ? {} : { preset, fileName: request.fresh ? link?.name : before.run?.fileName };
    const lane = fresh ? (link?.lane ?? openingLane(run.lanes, link?.scenario)) : before.lane;
    this.set({
      run: { ...run, ...origin, link, saved: request.carried !== undefined },
      files,
      lane: Math.min(lane, run.lanes.length - 1),
      hidden: link ? (link.hidden ?? []) : before.hidden,
      error: request.fallbackReason,
      replaced: request.dropped && replacement(before, run),
      refusal: undefined,
      ...this.settle(request, run.written),
    });
    if (fresh) this.player.restart(Math.min(run.endNs, fromS(link?.playheadS ?? run.scenario.warmupS)));
    if (link) this.player.control({ playing: link.playheadS === undefined && !prefersReducedMotion() });
    this.player.reload();
    this.fitPlayer();
    this.repeatForReal();
  }

  private repeatForReal(): void {
    const { run, files } = this.state;
    // An embedded view only shows the answer, and does not load its host's readers with a second run.
    const wanted = run?.scenario.crypto === 'real' && !EMBEDDED;
    this.realRun.start(wanted ? { written: run.written, files } : undefined, this.player.holds > 0);
  }

  private fitPlayer(): void {
    const { run, lane } = this.state;
    if (!run) return;
    const medianUs = run.result.lanes[lane]!.latencyUs.p50 ?? Infinity;
    const typicalNs = 1000 * Math.min(medianUs, 2000 * run.scenario.deadlineMs);
    this.player.fit({ endNs: run.endNs, computedNs: run.done * run.endNs, typicalNs });
  }
}
