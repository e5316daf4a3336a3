// Keeps the address bar and the Lab in step, both ways.
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { FIRST_PRESET, type LabLink } from '../platform/links/lab-link.ts';
import { openingLane } from './opening-lane.ts';
import type { LabStore, Shown } from './store.ts';
import { place, setParams } from '../platform/router.ts';
import { pack, unpack } from '../platform/links/pack.ts';
import { portableRun } from './portable.ts';

/** The address waits for a slider to come to rest. */
const REST_MS = 300;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The key that differs, if it is only one and holds a number. */
function sliderMoved(before: ScenarioInput, after: ScenarioInput): string | undefined {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  return keys.length === 1 && typeof after[keys[0]!] === 'number' ? keys[0] : undefined;
}

/** Undefined for the first screen, whose address stays bare. */
function linkOf(lab: LabStore, run: Shown): LabLink | undefined {
  const { lane, hidden } = lab.getState();
  const playheadS = Math.round(lab.player.time) / 1e9;
  const view = {
    ...(!lab.player.playing && playheadS !== run.scenario.warmupS && { playheadS }),
    ...(lane !== openingLane(run.lanes, run.written) && { lane }),
    ...(hidden.length > 0 && { hidden: [...hidden] }),
  };
  // A link keeps the digest that it came with, so that a reload still tells of a changed answer.
  const digest = run.link?.digest ?? (run.done === 1 ? run.result.digest : undefined);
  const first = same(view, {}) && same(run.written, presetById(FIRST_PRESET).scenario);
  return first && run.link?.digest === undefined ? undefined : { ...portableRun(run), ...view, digest };
}

export function followAddress(lab: LabStore): void {
  /** The `run` parameter that the Lab shows or is about to. */
  let known: string | undefined;
  /** The scenario of the current history entry, and the slider whose move made that entry. */
  let entry: { written: ScenarioInput; slider?: string } | undefined;
  let watched: unknown[] = [];
  let timer: number | undefined;

  function read(): void {
    const { run } = place.getState().params;
    if (run === known) return;
    known = run;
    try {
      lab.open(run === undefined ? { preset: FIRST_PRESET } : unpack(run));
    } catch (error) {
      lab.refuseLink(error);
    }
  }

  function write(): void {
    const { run } = lab.getState();
    if (!run || lab.changing) return;
    const { written } = run;
    const before = entry?.written ?? presetById(FIRST_PRESET).scenario;
    // Whatever opened a link has made its history entry already.
    const linked = run.link !== undefined && !run.saved;
    const changed = !linked && !same(before, written);
    const slider = changed ? sliderMoved(before, written) : linked ? undefined : entry?.slider;
    // Moves of one slider in a row share one entry.
    const how = changed && (slider === undefined || slider !== entry?.slider) ? 'push' : 'replace';
    entry = { written, slider };
    const link = linkOf(lab, run);
    known = link && pack(link);
    if (known !== place.getState().params.run) setParams({ run: known }, how);
  }

  /** Hears every frame and every slice, so it only compares. */
  function notice(): void {
    const { run, lane, hidden, error } = lab.getState();
    const now = [
      run?.written,
      run?.done === 1,
      lane,
      hidden,
      error,
      lab.changing,
      lab.player.playing || lab.player.time,
    ];
    if (now.every((value, i) => value === watched[i])) return;
    watched = now;
    clearTimeout(timer);
    timer = window.setTimeout(write, REST_MS);
  }

  read();
  place.subscribe(read);
  lab.subscribe(notice);
  lab.player.subscribe(notice);
}
