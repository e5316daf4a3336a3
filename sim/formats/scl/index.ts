// Reads IEC 61850's configuration language (.scd, .cid, .icd, .sed): who publishes what, and to whom.
import { plainText } from '../../engine/plain-text.ts';
import { faultAt, pastLimit } from '../faults.ts';
import type { FileNote } from '../file-notes.ts';
import { counted, noteOn, quoted, shortList } from '../phrases.ts';
import { addressesIn, blockKey, linkMbpsIn, type Address } from './addresses.ts';
import { DataSets, TEXT_BYTES, type Encoded } from './data-sets.ts';
import { SCL_LIMITS } from './limits.ts';
import { subscribeByExtRef, type Published } from './subscribers.ts';
import { all, nameIn, numberIn, readTree, type Element } from './tree.ts';

export interface Sampling {
  smpRate: number | undefined;
  smpMod: string;
  asdus: number;
  /** Which of an ASDU's optional fields are sent. */
  sends: Record<'refreshTime' | 'sampleRate' | 'dataSet', boolean>;
}

export interface ControlBlock {
  kind: 'goose' | 'sv';
  ied: string;
  /** Such as IED1LD0/LLN0$GO$gcb1. For GOOSE it is the gocbRef of the frames. */
  reference: string;
  /** The goID or svID. Like the reference, it goes into frames as it is, and so has not been made plain. */
  label: string;
  confRev: number;
  address: Address;
  /** A block without one, or with an empty one, sends nothing. */
  dataSet?: Encoded & { reference: string; entries: number };
  sampling?: Sampling;
  /** Other IEDs, which the file need not describe. */
  subscribers: string[];
}

export interface Scl {
  ieds: string[];
  blocks: ControlBlock[];
  linkMbps: number | undefined;
  notes: FileNote[];
}

const MOST_ASDUS = 64;
const MOST_SAMPLES_PER_S = 100_000;

function samplingOf(control: Element): Sampling {
  const { smpRate, smpMod = 'SmpPerPeriod', nofASDU = '1' } = control.attributes;
  const isOn = (option: string) => /^(true|1)$/i.test(all(control, 'SmvOpts')[0]?.attributes[option] ?? '');
  if (!/^(SmpPerPeriod|SmpPerSec|SecPerSmp)$/.test(smpMod))
    throw faultAt(
      control.line,
      `smpMod is ${quoted(smpMod)}; it must be SmpPerPeriod, SmpPerSec or SecPerSmp`,
    );
  return {
    // Tools write 0 for a rate that has not been set.
    smpRate:
      smpRate && smpRate !== '0'
        ? Math.round(numberIn(smpRate, 'smpRate', control.line, 1, MOST_SAMPLES_PER_S))
        : undefined,
    smpMod,
    asdus: Math.round(numberIn(nofASDU, 'nofASDU', control.line, 1, MOST_ASDUS)),
    sends: { refreshTime: isOn('refreshTime'), sampleRate: isOn('sampleRate'), dataSet: isOn('dataSet') },
  };
}

function iedsIn(root: Element): Map<string, Element> {
  const ieds = new Map<string, Element>();
  for (const ied of all(root, 'IED')) {
    const name = nameIn(ied, 'name');
    const earlier = ieds.get(name);
    if (earlier) throw faultAt(ied.line, `the IED ${quoted(name)} is also on line ${earlier.line}; keep one`);
    ieds.set(name, ied);
  }
  return ieds;
}

/** Every control block, with the names that its frames give to it and to its logical node. */
function controlsIn(ieds: Map<string, Element>) {
  const controls = [...ieds].flatMap(([ied, element]) =>
    all(element, 'LDevice').flatMap((device) =>
      device.children.flatMap((node) =>
        all(node, 'GSEControl', 'SampledValueControl').map((control) => ({ ied, device, node, control })),
      ),
    ),
  );
  const references = new Set<string>();
  return controls.map(({ ied, device, node, control }) => {
    const { datSet, multicast = '' } = control.attributes;
    const kind = control.name === 'GSEControl' ? ('goose' as const) : ('sv' as const);
    const [inst, name] = [nameIn(device, 'inst', ''), nameIn(control, 'name')];
    const owner = `${nameIn(device, 'ldName', '') || ied + inst}/LLN0`;
    const reference = `${owner}$${kind === 'goose' ? 'GO' : /^(false|0)$/i.test(multicast) ? 'US' : 'MS'}$${name}`;
    if (references.has(reference))
      throw faultAt(control.line, `there are two control blocks called ${reference}`);
    references.add(reference);
    const listed = all(control, 'IEDName').map(({ text }) => text.slice(0, SCL_LIMITS.nameLength));
    const published: Published = {
      kind,
      ied,
      key: blockKey(ied, inst, name),
      dataSet: node.children.find((one) => one.name === 'DataSet' && one.attributes.name === datSet),
      subscribers: new Set(listed.filter((other) => other !== '' && other !== ied)),
    };
    return { ...published, control, owner, reference };
  });
}

/** Bad input throws an InputError, to which the caller adds the file's name. */
export async function readScl(file: File): Promise<Scl> {
  const root = await readTree(file);
  const ieds = iedsIn(root);
  const addresses = addressesIn(root);
  const dataSets = new DataSets(root);
  const controls = controlsIn(ieds);
  const isGsse = ({ control }: { control: Element }) => control.attributes.type === 'GSSE';
  const used = controls.filter((one) => !isGsse(one));
  let members = 0;
  for (const { dataSet, control } of used) {
    members += dataSet?.children.length ?? 0;
    if (members > SCL_LIMITS.members) throw pastLimit(control.line, SCL_LIMITS.members, 'data set members');
  }
  const unmatched = subscribeByExtRef(ieds, used);

  const blocks = used.map(
    ({ kind, ied, key, dataSet, subscribers, control, owner, reference }): ControlBlock => {
      const { confRev } = control.attributes;
      return {
        kind,
        ied: plainText(ied),
        reference,
        label: nameIn(control, kind === 'goose' ? 'appID' : 'smvID', '') || reference,
        confRev: confRev ? Math.round(numberIn(confRev, 'confRev', control.line, 0, 2 ** 32 - 1)) : 1,
        address: addresses.get(key) ?? {},
        dataSet: dataSet?.children.length
          ? {
              ...dataSets.encode(ieds.get(ied)!, dataSet),
              reference: `${owner}$${nameIn(dataSet, 'name')}`,
              entries: dataSet.children.length,
            }
          : undefined,
        sampling: kind === 'sv' ? samplingOf(control) : undefined,
        subscribers: [...new Set([...subscribers].map(plainText))],
      };
    },
  );

  const keys = new Set(controls.map(({ key }) => key));
  const lines = (found: number[]) => `${found.length > 1 ? 'lines' : 'line'} ${shortList(found.map(String))}`;
  const untyped = [...dataSets.untyped];
  return {
    ieds: [...ieds.keys()].map(plainText),
    blocks,
    linkMbps: linkMbpsIn(root),
    notes: [
      {
        about: 'taken',
        text: `Read ${counted(ieds.size, 'IED')} and ${counted(blocks.length, 'control block')}.`,
      },
      ...[
        ...noteOn(
          controls.filter(isGsse).map(({ reference }) => reference),
          (list) => `Skipped GSSE, which is not GOOSE: ${list}.`,
        ),
        ...noteOn(
          [...addresses.keys()].filter((key) => !keys.has(key)),
          (list) => `No control block belongs to the address of ${list}.`,
        ),
        ...(unmatched.length > 0
          ? [
              `Skipped ${counted(unmatched.length, 'ExtRef')} whose data no control block carries (${lines(unmatched)}).`,
            ]
          : []),
      ].map((text): FileNote => ({ about: 'leftOut', text, isWarning: true })),
      ...[
        `Frame sizes follow from the data sets, with integers at their full width${dataSets.hasText ? ` and ${TEXT_BYTES} bytes for each text or other type` : ''}.`,
        ...(untyped.length > 0
          ? [
              `The templates lack the type of ${counted(untyped.length, 'member')} (${lines(untyped)}), so q is taken for a quality, t for a time, i and f for numbers, and any other for a boolean.`,
            ]
          : []),
      ].map((text): FileNote => ({ about: 'assumed', text })),
    ],
  };
}
