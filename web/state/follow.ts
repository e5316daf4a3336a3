// Opens the run that the address names, and writes the Lab's changes back into the address.
import type { ScenarioInput } from '../../sim/scenarios/changes.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { FIRST_PRESET, labLinkSchema, type LabLink } from '../platform/links/lab-link.ts';
import { openingLane } from './opening-lane.ts';
import type { LabStore, Shown } from './store.ts';
import { place, setParams, setParamsSince, type PageAddress } from '../platform/router.ts';
import { keepFiles, keptFile } from '../platform/kept-files.ts';
import { pack, unpack } from '../platform/links/pack.ts';
import { portableRun } from './portable.ts';

/** The address changes at once, but no more often than this, since Safari limits how often it may. */
const WRITE_GAP_MS = 300;

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Returns the key that differs, if there is only one and it holds a number. */
function sliderMoved(before: ScenarioInput, after: ScenarioInput): string | undefined {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  return keys.length === 1 && typeof after[keys[0]!] === 'number' ? keys[0] : undefined;
}

/** Returns undefined for the first screen, whose address stays bare. */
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

/** A scenario that is too large for an address is kept as a file, which the address names. */
async function packedWithFile({ scenario, ...link }: LabLink): Promise<string | undefined> {
  const [scenarioFile] = await keepFiles([new File([JSON.stringify(scenario)], 'scenario.json')]);
  return pack({ ...link, scenarioFile });
}

async function withKeptScenario({ scenarioFile, ...link }: LabLink): Promise<LabLink> {
  const file = await keptFile(scenarioFile!);
  if (!file) throw new Error('its scenario is too large for a link, and this browser has not kept it');
  return labLinkSchema.parse({ ...link, scenario: JSON.parse(await file.text()) as unknown });
}

export function followAddress(lab: LabStore): void {
  /** The `run` parameter that the Lab shows or is about to. */
  let known: string | undefined;
  /** The scenario of the current history entry, and the slider whose move made that entry. */
  let entry: { written: ScenarioInput; slider?: string } | undefined;
  let watched: unknown[] = [];
  /** Whether the current history entry waits for a file. If the user leaves it, Back must return to it. */
  let waitsForFile = false;
  /** Where the user was when the change that has yet to be written began. */
  let changedAt: PageAddress | undefined;
  let timer: number | undefined;
  let writtenMs = -Infinity;

  async function read(): Promise<void> {
    const { run, lesson } = place.getState().params;
    // A lesson opens its own run, and the first screen's should not show before it.
    if (run === known || (run === undefined && lesson !== undefined)) return;
    known = run;
    waitsForFile = false;
    try {
      const link = run === undefined ? { preset: FIRST_PRESET } : unpack(run);
      lab.open(link.scenarioFile ? await withKeptScenario(link) : link);
    } catch (error) {
      lab.refuseLink(error);
    }
  }

  async function write(): Promise<void> {
    timer = undefined;
    const { run, missing } = lab.getState();
    if (!run || missing || lab.changing) return;
    writtenMs = performance.now();
    const began = changedAt;
    changedAt = undefined;
    const { written } = run;
    const before = entry?.written ?? presetById(FIRST_PRESET).scenario;
    // Whatever opened a link has made its history entry already.
    const linked = run.link !== undefined && !run.saved;
    const changed = !linked && !same(before, written);
    const slider = changed ? sliderMoved(before, written) : linked ? undefined : entry?.slider;
    // Moves of one slider in a row share one entry.
    const isNew = waitsForFile || (changed && (slider === undefined || slider !== entry?.slider));
    waitsForFile = false;
    entry = { written, slider };
    const link = linkOf(lab, run);
    known = link && (pack(link) ?? (await packedWithFile(link)));
    const { view, params } = place.getState();
    if (known === params.run) return;
    if (changed && began?.view === 'lab' && view !== 'lab') setParamsSince(began, { run: known });
    else setParams({ run: known }, isNew ? 'push' : 'replace');
  }

  /** This is called for every frame and every slice, so it only compares. */
  function notice(): void {
    const { run, lane, hidden, error, missing } = lab.getState();
    if (missing) waitsForFile = true;
    if (lab.changing) changedAt ??= place.getState();
    const now = [
      run?.written,
      run?.done === 1,
      lane,
      hidden,
      error,
      missing,
      lab.changing,
      lab.player.playing || lab.player.time,
    ];
    if (now.every((value, i) => value === watched[i])) return;
    watched = now;
    timer ??= window.setTimeout(() => void write(), writtenMs + WRITE_GAP_MS - performance.now());
  }

  void read();
  place.subscribe(() => void read());
  lab.subscribe(notice);
  lab.player.subscribe(notice);
}
