// The Lab's side of a worker. It holds one run, which each newer request replaces.
import { LRUCache } from 'lru-cache';
import type { BackEnd } from '../../../sim/auth/supply/machine.ts';
import { plainText } from '../../../sim/base/plain-text.ts';
import type { Ns } from '../../../sim/engine/time.ts';
import { openFile, type OpenedFile } from '../../../sim/formats/open-file.ts';
import { fileNamed } from '../../../sim/run/attachments.ts';
import type { ScenarioInput } from '../../../sim/scenarios/changes.ts';
import { compareSchemes, type Compared } from '../../../sim/run/comparison.ts';
import type { TracedMessage } from '../../../sim/run/trace-events.ts';
import { modelled, timeline, Watcher, type Stretch, type Timeline } from '../../../sim/run/playback.ts';
import { prepare } from '../../../sim/scenarios/prepare.ts';
import type { Result } from '../../../sim/run/result.ts';
import { Run } from '../../../sim/run/run.ts';
import type { Scenario } from '../../../sim/run/setup.ts';
import { sourceAfter } from '../../../sim/scenarios/several-files.ts';
import { understoodIn, type Understood } from '../../../sim/scenarios/understood.ts';
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import type { Look, InsideSubject } from '../../../sim/features/inside/look.ts';
import { loadCore } from '../../../wasm/index.ts';
import type { RealRun, Supplies } from '../tokens/real-run.ts';

/** Short enough that a moved slider is never kept waiting for long. */
const SLICE_MS = 30;
const EVENTS_AT_A_TIME = 200;
const LONG_FILE_BYTES = 5e6;

export interface LabRequest {
  written: ScenarioInput;
  /** Every file that the scenario may name. */
  files: File[];
  /** Files that have just been dropped, and are to be run or used. */
  dropped?: File[];
  /** Files that were dropped together with a saved run, and join its scenario. */
  beside?: File[];
}

/** What stays fixed for the length of a run. */
export interface Started {
  written: ScenarioInput;
  scenario: Scenario;
  /** The dropped file that the scenario came from. */
  fileName?: string;
  understood: Understood;
  scene: unknown;
  nodeNames: string[];
  roles: string[];
  streams: { name: string; sender: number; deadlineMs: number }[];
  lanes: { label: string; scheme: string; detail: string }[];
  endNs: Ns;
}

export interface RunProgress {
  result: Result;
  /** From 0 to 1. */
  done: number;
}

export class LabService {
  private run?: Run;
  private real?: RealRun;
  private realStarts = 0;
  private watcher?: Watcher;
  private subject?: { key: string; run?: Run; look: Promise<(changes: MessageEdits) => Look> };
  private onReading?: (name: string, share: number) => void;
  private readonly opened = new LRUCache<string, OpenedFile>({ max: 4 });

  /** Hears how far a long file has been read. */
  reportReading(listener: (name: string, share: number) => void): void {
    this.onReading = listener;
  }

  /** A request that is refused leaves the current run as it was. */
  async start(request: LabRequest): Promise<Started> {
    const prepared = await this.prepare(request);
    const { setup, written, source } = prepared;
    this.run = new Run(modelled(setup), { seekable: true });
    const { scenario, plan, lanes, endNs } = setup;
    return {
      written,
      scenario,
      fileName: 'file' in source ? plainText(source.file.name) : undefined,
      understood: understoodIn(prepared),
      scene: plan.scene,
      nodeNames: plan.nodes.map(({ name }) => name),
      roles: [...new Set(plan.nodes.map(({ role }) => role))],
      streams: plan.streams.map(({ name, sender }, i) => ({
        name,
        sender,
        deadlineMs: plan.deadlinesMs?.[i] ?? scenario.deadlineMs,
      })),
      lanes: lanes.map(({ label, scheme, detail }) => ({ label, scheme: scheme.id, detail })),
      endNs,
    };
  }

  /** Computes one slice. */
  advance(): RunProgress {
    const run = this.run!;
    for (
      const until = performance.now() + SLICE_MS;
      run.advance(EVENTS_AT_A_TIME) && performance.now() < until;
    );
    return { result: run.result(), done: run.progress };
  }

  /** Only the worker that runs for real loads the pool and the GPU kernels. */
  async startReal(request: LabRequest, backEnd: BackEnd): Promise<void> {
    const turn = ++this.realStarts;
    const { startRealRun } = await import('../tokens/real-run.ts');
    const { setup } = await this.prepare(request);
    const real = await startRealRun(setup, backEnd);
    // A request that had a long file to read may have been overtaken.
    if (turn === this.realStarts) this.real = real;
  }

  async advanceReal(): Promise<RunProgress & { supplies: Supplies }> {
    const real = this.real!;
    const supplies = await real.advance(SLICE_MS);
    return { result: real.run.result(), done: real.run.progress, supplies };
  }

  /** Stops the refills of a real run that is no longer wanted. */
  restReal(): void {
    this.real?.rest();
  }

  watch(lane: number, from: Ns, recentNs: Ns): Stretch | undefined {
    const { run } = this;
    if (!run || lane >= run.setup.lanes.length) return undefined;
    if (this.watcher?.run !== run || this.watcher.laneIndex !== lane) this.watcher = new Watcher(run, lane);
    return this.watcher.watch(from, recentNs);
  }

  timeline(lane: number, about: TracedMessage): Timeline {
    return timeline(this.run!, lane, about);
  }

  compareSchemes(): Compared[] {
    return compareSchemes(this.run!.setup);
  }

  /** A subject is signed once, however often it is changed and judged. */
  async inside(subject: InsideSubject, changes: MessageEdits): Promise<Look> {
    const { openSubject } = await import('../../../sim/features/inside/look.ts');
    const core = await loadCore();
    const key = JSON.stringify(subject);
    const run = subject.message && this.run;
    if (this.subject?.key !== key || this.subject.run !== run)
      this.subject = { key, run, look: openSubject(core, subject, run) };
    return (await this.subject.look)(changes);
  }

  private async prepare(request: LabRequest) {
    const files = [...(request.dropped ?? []), ...request.files];
    const open = (name: string) => this.open(fileNamed(files, name));
    const dropped = await Promise.all((request.dropped ?? []).map((file) => this.open(file)));
    const beside = await Promise.all((request.beside ?? []).map((file) => this.open(file)));
    const source = { beside, ...(await sourceAfter(request.written, dropped, open)) };
    return { source, ...(await prepare(source, {}, open)) };
  }

  private async open(file: File): Promise<OpenedFile> {
    const key = JSON.stringify([file.name, file.size, file.lastModified]);
    let reported = 0;
    const report = (share: number) => {
      if (share - reported >= 0.01) this.onReading?.(file.name, (reported = share));
    };
    const opened =
      this.opened.get(key) ?? (await openFile(file, file.size > LONG_FILE_BYTES ? report : undefined));
    this.opened.set(key, opened);
    return opened;
  }
}
