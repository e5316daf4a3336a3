// From a preset, a scenario or any readable file to a run that is ready to start.
import { loadCore } from '../../wasm/index.ts';
import { InputError, KeyError, under } from '../engine/input-error.ts';
import { inFile, openFile, type OpenedFile } from '../formats/open-file.ts';
import { findNamed, type Attachments } from './attachments.ts';
import { scenarioForGraph } from './bgpsec/topology.ts';
import { isWritten, withChanges, type Changes, type Written } from './changes.ts';
import { joinedBy } from './join.ts';
import { kindOf } from './kinds.ts';
import { presetById } from './presets.ts';
import { asFileName, namesFile, setUp, type Setup } from './setup.ts';
import { scenarioForCapture } from './substation/captured-traffic.ts';
import { scenarioForMessages } from './substation/listed-sources.ts';
import { scenarioForScl } from './substation/scl-sources.ts';
import { scenarioForTrace } from './wireless/traces.ts';

export type Source = ({ preset: string } | { scenario: unknown } | { file: OpenedFile }) & {
  /** Files given with it. Each is one that it names, or else joins it. */
  beside?: OpenedFile[];
};

/** Reads a file that a scenario names. */
export type Opener = (name: string) => Promise<OpenedFile>;

interface Draft {
  written: unknown;
  /** Runs `check`, placing any fault that it finds in the file that the scenario came from. */
  traced<T>(check: () => T): T;
}

const untraced = (written: unknown): Draft => ({ written, traced: (check) => check() });

async function draftOf(source: Source): Promise<Draft> {
  if ('preset' in source) return untraced(presetById(source.preset).scenario);
  if ('scenario' in source) return untraced(source.scenario);
  const { file } = source;
  switch (file.content) {
    case 'capture':
      return untraced(await inFile(file.name, () => scenarioForCapture(file.name, file.capture)));
    case 'station description':
      return untraced(await inFile(file.name, () => scenarioForScl(file.name, file.scl)));
    case 'table of messages':
      return untraced(scenarioForMessages(file.name, file.table));
    case 'movement trace':
      return untraced(scenarioForTrace(file.name, file.trace));
    case 'map of AS relationships':
      return untraced(scenarioForGraph(file.name, file.graph));
    case 'device profile':
      return untraced({ kind: 'substation', device: asFileName(file.name) });
    case 'scenario':
      return { written: file.document.value, traced: (check) => file.document.read(check) };
    case 'result':
      return {
        written: (file.document.value as Written).scenario,
        traced: (check) => file.document.read(() => under(['scenario'], check)),
      };
    case 'transcript':
      throw new InputError(`${file.name} is a transcript; check it with "sigscope verify"`);
  }
}

function namedFiles(scenario: Written): string[] {
  const lanes: unknown[] = Array.isArray(scenario.schemes) ? scenario.schemes : [];
  const devices = [scenario, ...lanes.filter(isWritten)].flatMap((owner) => [
    owner.device,
    ...(isWritten(owner.devices) ? Object.values(owner.devices) : []),
  ]);
  const others = kindOf(scenario).fileKeys.map((key) => scenario[key]);
  return [...new Set([...devices.filter(namesFile), ...others.filter((name) => typeof name === 'string')])];
}

function faultOf(check: () => unknown): KeyError | undefined {
  try {
    check();
  } catch (error) {
    if (error instanceof KeyError) return error;
  }
  return undefined;
}

/** Hands `make` the scenario, with the changes made and no default filled in, and the files that it names. */
export async function readScenario<Made>(
  source: Source,
  changes: Changes,
  open: Opener,
  make: (written: Written, attachments: Attachments) => Made,
): Promise<{ made: Made; written: Written }> {
  const draft = await draftOf(source);
  draft.traced(() => kindOf(draft.written));
  const original = draft.written as Written;
  const { beside = [] } = source;
  const named = namedFiles(withChanges(original, changes)).map((name) => findNamed(beside, name));
  const written = withChanges(
    beside.filter((file) => !named.includes(file)).reduce(joinedBy, original),
    changes,
  );

  const attachments = new Map<string, OpenedFile>();
  const given = 'file' in source ? source.file : undefined;
  for (const name of namedFiles(written)) {
    const carried = given?.content === 'scenario' && given.carried?.find((file) => file.name === name);
    attachments.set(
      name,
      carried
        ? await openFile(carried)
        : given && asFileName(given.name) === asFileName(name)
          ? given
          : (findNamed(beside, name) ?? (await open(name))),
    );
  }
  try {
    return { made: make(written, attachments), written };
  } catch (error) {
    if (!(error instanceof KeyError)) throw error;
    // A fault belongs to the file if it is still there when the changes to its key are taken back.
    const key = String(error.path[0]);
    const inFileToo = faultOf(() => make({ ...written, [key]: original[key] }, attachments));
    if (inFileToo?.fault !== error.fault) throw error;
    return draft.traced(() => {
      throw inFileToo;
    });
  }
}

export async function prepare(
  source: Source,
  changes: Changes,
  open: Opener,
): Promise<{ setup: Setup; written: Written }> {
  const core = await loadCore();
  const { made: setup, written } = await readScenario(source, changes, open, (scenario, attachments) =>
    setUp(core, scenario, attachments),
  );
  for (const { scheme, params } of setup.lanes) {
    await scheme.load?.();
    if (setup.scenario.crypto === 'modelled') scheme.selfTest?.(params);
  }
  return { setup, written };
}
