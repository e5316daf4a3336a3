// Computes the Lab's modelled run, and answers questions about it. Each new request replaces the run.
import { LRUCache } from 'lru-cache';
import { SCHEMES } from '../../auth/registry.ts';
import { plainText } from '../../base/plain-text.ts';
import type { Ns } from '../../engine/time.ts';
import { openFile, type OpenedFile } from '../../formats/open-file.ts';
import { fileNamed } from '../../run/attachments.ts';
import type { Scenario } from '../../run/common-params.ts';
import type { ScenarioInput } from '../../scenarios/changes.ts';
import { compareSchemes, type Compared } from '../../run/comparison.ts';
import type { TracedMessage } from '../../run/trace-events.ts';
import {
  messagesFrom,
  modelled,
  timeline,
  Watcher,
  type Stretch,
  type Timeline,
} from '../../run/playback.ts';
import { prepare } from '../../scenarios/prepare.ts';
import type { Result } from '../../run/result.ts';
import { Run } from '../../run/run.ts';
import { sourceAfter } from '../../scenarios/several-files.ts';
import { scenarioCommand } from '../../scenarios/shell.ts';
import { ThreadedRun, type LaneHost } from '../../scenarios/threaded-run.ts';
import { understoodIn, type Understood } from '../../scenarios/understood.ts';
import type { MessageEdits } from '../inside/changes.ts';
import type { Look, InsideSubject } from '../inside/look.ts';
import type { Document } from '../report/html.ts';
import { FirstLook, type EarlyVerdict } from './first-look.ts';
import { loadCore } from '../../../wasm/index.ts';

/** A run advances in slices this long, so that a moved slider never waits for long. */
export const SLICE_MS = 30;
/** A run gets a first look if its first step takes more slices than this. */
const SLOW_START_SLICES = 3;
const EVENTS_AT_A_TIME = 50;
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

/** The facts about a run that do not change while it advances. */
export interface Started {
  written: ScenarioInput;
  scenario: Scenario;
  /** The dropped file that the scenario came from. */
  fileName?: string;
  /** Why that file could not join the run before it, if it might have. */
  whyApart?: string;
  understood: Understood;
  scene: unknown;
  nodeNames: string[];
  roles: string[];
  /** The ids of the schemes that this scenario refuses. */
  unfitSchemes: string[];
  streams: { name: string; sender: number; deadlineMs: number }[];
  lanes: { label: string; scheme: string; detail: string }[];
  endNs: Ns;
}

export interface RunProgress {
  result: Result;
  /** From 0 to 1. */
  done: number;
  /** The number of events so far, which measures what the run costs to compute. */
  events: number;
  /** Only a slow run has one. */
  early?: EarlyVerdict;
}

/** Reports what share of a long file has been read. */
type OnReading = (reading: { name: string; share: number }) => void;

const openedFiles = new LRUCache<string, OpenedFile>({ max: 4 });

export async function prepareRequest(request: LabRequest, onReading?: OnReading) {
  async function read(file: File): Promise<OpenedFile> {
    const key = JSON.stringify([file.name, file.size, file.lastModified]);
    let reported = 0;
    const report = (share: number) => {
      if (share - reported >= 0.01) onReading?.({ name: file.name, share: (reported = share) });
    };
    const opened =
      openedFiles.get(key) ?? (await openFile(file, file.size > LONG_FILE_BYTES ? report : undefined));
    openedFiles.set(key, opened);
    return opened;
  }
  const files = [...(request.dropped ?? []), ...request.files];
  const open = (name: string) => read(fileNamed(files, name));
  const dropped = await Promise.all((request.dropped ?? []).map(read));
  const beside = await Promise.all((request.beside ?? []).map(read));
  const source = { beside, ...(await sourceAfter(request.written, dropped, open)) };
  return { source, files, ...(await prepare(source, {}, open)) };
}

export class LabService {
  private threaded?: ThreadedRun;
  private slices = 0;
  private firstLook?: FirstLook;
  private prepared?: Awaited<ReturnType<typeof prepareRequest>>;
  private watcher?: Watcher;
  private subject?: { key: string; run?: Run; look: Promise<(changes: MessageEdits) => Look> };

  constructor(private readonly host: LaneHost) {}

  private get run(): Run | undefined {
    return this.threaded?.run;
  }

  /** A request that is refused leaves the current run as it was. */
  async start(request: LabRequest, onReading: OnReading): Promise<Started> {
    const prepared = await prepareRequest(request, onReading);
    const { setup, written, source, attachments } = prepared;
    this.rest();
    const run = new Run(modelled(setup), { seekable: true });
    const step = () => this.firstLook?.advance(EVENTS_AT_A_TIME) === true || run.advance(EVENTS_AT_A_TIME);
    // On few cores, a worker that starts sooner would delay the first verdict.
    const mayMove = () => this.slices > SLOW_START_SLICES && !this.firstLook?.isAwaited;
    this.threaded = new ThreadedRun(run, attachments, this.host, { step, mayMove });
    this.slices = 0;
    this.firstLook = undefined;
    this.prepared = prepared;
    const { scenario, plan, lanes, endNs } = setup;
    return {
      written,
      scenario,
      fileName: 'file' in source ? plainText(source.file.name) : undefined,
      whyApart: source.whyApart,
      understood: understoodIn(prepared),
      scene: plan.scene,
      nodeNames: plan.nodes.map(({ name }) => name),
      roles: [...new Set(plan.nodes.map(({ role }) => role))],
      unfitSchemes: SCHEMES.filter((scheme) => plan.refuses?.(scheme)).map(({ id }) => id),
      streams: plan.streams.map(({ name, sender }, i) => ({
        name,
        sender,
        deadlineMs: plan.deadlinesMs?.[i] ?? scenario.deadlineMs,
      })),
      lanes: lanes.map(({ label, scheme, detail }) => ({ label, scheme: scheme.id, detail })),
      endNs,
    };
  }

  /**
   * Computes one slice. It is urgent to draw the end of the run, and its first early verdict. While that verdict is
   * awaited, the run stands still.
   */
  async advance(): Promise<{ isUrgent: boolean; standsStill: boolean }> {
    const run = this.run!;
    if (this.slices++ === SLOW_START_SLICES && run.progress === 0) this.firstLook = new FirstLook(run.setup);
    const before = this.firstLook?.verdict;
    await this.threaded!.advance(SLICE_MS);
    return {
      isUrgent: run.progress === 1 || (!before && !!this.firstLook?.verdict),
      standsStill: !!this.firstLook?.isAwaited,
    };
  }

  /** A large run's result takes milliseconds to make and to send, so it is asked for only when it will be drawn. */
  progress(): RunProgress {
    const run = this.run!;
    return { result: run.result(), done: run.progress, events: run.events, early: this.firstLook?.verdict };
  }

  /** Ends the lanes' workers, until the next `advance`. */
  rest(): void {
    this.threaded?.stop();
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

  messagesFrom(lane: number, from: Ns, most: number): TracedMessage[] {
    return messagesFrom(this.run!, lane, from, most);
  }

  compareSchemes(): Compared[] {
    return compareSchemes(this.run!.setup);
  }

  /** The report's contents. `portable` is the scenario as another computer can run it. */
  async report(result: Result, portable: ScenarioInput): Promise<Document> {
    const prepared = this.prepared!;
    const { inputFile, reportOf } = await import('../report/report.ts');
    const files = [...prepared.attachments.keys()].map(
      (name) => new File([fileNamed(prepared.files, name)], name),
    );
    const command = scenarioCommand(portable, `scenario-${result.digest}.json`);
    return reportOf(prepared, result, await Promise.all(files.map(inputFile)), command);
  }

  /** The message is signed once, however often the user edits it and has it verified again. */
  async inside(subject: InsideSubject, changes: MessageEdits): Promise<Look> {
    const { openSubject } = await import('../inside/look.ts');
    const core = await loadCore();
    const key = JSON.stringify(subject);
    const run = subject.message && this.run;
    if (this.subject?.key !== key || this.subject.run !== run)
      this.subject = { key, run, look: openSubject(core, subject, run) };
    return (await this.subject.look)(changes);
  }
}
