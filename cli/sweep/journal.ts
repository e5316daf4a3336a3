// Finished runs, one JSON line each, in the folder's runs/. Every process appends to a new file of its own, so
// none needs a lock, and nothing follows a line that a kill cut short. Memory holds only each line's position.
import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, createReadStream, openSync, readSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { PointResult } from '../../sim/features/sweep/run-point.ts';
import { runCount } from '../../sim/features/sweep/study.ts';
import { orExplain } from '../files.ts';
import { NAMES } from './folder.ts';
import { studyId } from './identity.ts';
import type { SweepJob } from './job.ts';

const NEWLINE = 10;
const MOST_OPEN_FILES = 32;
const STATE = { missing: 0, failed: 1, finished: 2 };

interface Line extends PointResult {
  version: 1;
  /** A line counts only for the study that it names. */
  study?: string;
  run: number;
}

export type SaveRun = (run: number, result: PointResult) => Promise<void>;

export function newJournalFile(folder: string, job: SweepJob): SaveRun {
  const study = studyId(job);
  const path = join(folder, NAMES.runs, `${randomUUID()}.jsonl`);
  return (run, result) =>
    orExplain(path, () =>
      appendFileSync(path, `${JSON.stringify({ version: 1, study, run, ...result } satisfies Line)}\n`),
    );
}

function parsed(bytes: Buffer): Line | undefined {
  try {
    const line = JSON.parse(bytes.toString()) as Partial<Line>;
    return line.version === 1 && line.rows?.length ? (line as Line) : undefined;
  } catch {
    return undefined;
  }
}

export class Journal {
  /** For each file, how much of it has been read. */
  private readonly files = new Map<string, number>();
  private readonly study: string;
  private readonly paths: string[];
  private readonly states: Uint8Array;
  private readonly starts: Float64Array;
  private readonly lengths: Uint32Array;
  /** Where each metric first appears: its run, and its place in that run. */
  private readonly firsts = new Map<string, [number, number]>();
  private readonly descriptors = new LRUCache<string, number>({
    max: MOST_OPEN_FILES,
    memoMethod: (path) => openSync(path, 'r'),
    dispose: (descriptor) => closeSync(descriptor),
  });

  constructor(
    private readonly folder: string,
    job: SweepJob,
  ) {
    const runs = runCount(job);
    this.study = studyId(job);
    this.paths = new Array<string>(runs);
    this.states = new Uint8Array(runs);
    this.starts = new Float64Array(runs);
    this.lengths = new Uint32Array(runs);
  }

  /** Reads the lines written since the last call, and returns how many of them belong to this study. */
  async catchUp(): Promise<number> {
    const runs = join(this.folder, NAMES.runs);
    let lines = 0;
    await orExplain(runs, async () => {
      for (const name of (await readdir(runs)).filter((one) => one.endsWith('.jsonl'))) {
        const path = join(runs, name);
        let start = this.files.get(path) ?? 0;
        if ((await stat(path)).size === start) continue;
        let rest = Buffer.alloc(0);
        for await (const chunk of createReadStream(path, { start })) {
          rest = Buffer.concat([rest, chunk as Buffer]);
          for (let end; (end = rest.indexOf(NEWLINE)) >= 0; start += end + 1) {
            const line = parsed(rest.subarray(0, end));
            if (line?.study === this.study) {
              this.enter(line, path, start, end);
              lines++;
            }
            rest = rest.subarray(end + 1);
          }
        }
        this.files.set(path, start);
      }
    });
    return lines;
  }

  /** The failed runs count as unfinished, since their cause may have passed. */
  unfinished(): number[] {
    return [...this.states.keys()].filter((run) => this.states[run] !== STATE.finished);
  }

  /** The ids of the metrics, in an order that does not depend on which run finished first. */
  metrics(): string[] {
    return [...this.firsts].sort(([, a], [, b]) => a[0] - b[0] || a[1] - b[1]).map(([id]) => id);
  }

  read(run: number): PointResult | undefined {
    if (this.states[run] === STATE.missing) return undefined;
    const bytes = Buffer.allocUnsafe(this.lengths[run]!);
    readSync(this.descriptors.memo(this.paths[run]!), bytes, 0, bytes.length, this.starts[run]!);
    return parsed(bytes);
  }

  private enter({ run, rows }: Line, path: string, start: number, length: number): void {
    if (this.states[run] === undefined || this.states[run] === STATE.finished) return;
    this.states[run] = rows[0]!.status === 'failed' ? STATE.failed : STATE.finished;
    this.paths[run] = path;
    this.starts[run] = start;
    this.lengths[run] = length;
    let place = 0;
    for (const { metrics } of rows) {
      for (const id in metrics) {
        if (run < (this.firsts.get(id)?.[0] ?? Infinity)) this.firsts.set(id, [run, place++]);
      }
    }
  }
}
