// What one SCL file says, before it is joined with any others. Only the file's own type templates apply to it.
import { quoted } from '../../base/wording.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { blockKey, subNetworksIn, type SubNetwork } from './addresses.ts';
import { DataSets, nodesIn, type Encoded } from './data-sets.ts';
import { frequenciesIn, type Frequencies } from './frequencies.ts';
import { SCL_LIMITS } from './limits.ts';
import { all, nameIn, numberIn, type Attributes, type Element } from './tree.ts';

interface DeclaredSampling {
  smpRate: number | undefined;
  smpMod: string;
  asdus: number;
  /** Which of an ASDU's optional fields are sent. */
  sends: Record<'refreshTime' | 'sampleRate' | 'dataSet', boolean>;
}

/** A control block as its IED declares it. */
export interface DeclaredBlock {
  kind: 'goose' | 'sv';
  ied: string;
  accessPoint: string | undefined;
  name: string;
  /** Its IED, logical device and name, by which an address or an ExtRef finds it. */
  key: string;
  /** Such as IED1LD0/LLN0$GO$gcb1. For GOOSE it is the gocbRef of the frames. */
  reference: string;
  /** The goID or svID. Like the reference, it goes into frames as it is, so its control characters have not been removed. */
  label: string;
  confRev: number;
  /** A block without one, or with an empty one, sends nothing. */
  dataSet?: Encoded & { reference: string; entries: number };
  /** The FCDAs of its data set. */
  members: Attributes[];
  sampling?: DeclaredSampling;
  /** Its IEDNames. */
  listed: string[];
}

interface Ied {
  name: string;
  /** The keys of its logical nodes. */
  nodes: string[];
  /** Its ExtRefs. */
  inputs: Pick<Element, 'attributes' | 'line'>[];
}

export interface Description {
  fileName: string;
  ieds: Ied[];
  blocks: DeclaredBlock[];
  gsse: Pick<DeclaredBlock, 'key' | 'reference'>[];
  subNetworks: SubNetwork[];
  frequencies: Frequencies;
  /** Whether any member of a data set is text, or of a type whose size we do not know. */
  hasText: boolean;
  /** The lines of members that the templates do not describe. */
  untypedLines: number[];
}

const MOST_ASDUS = 64;
const MOST_SAMPLES_PER_S = 100_000;

function samplingOf(control: Element): DeclaredSampling {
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
  const controls = [];
  for (const [ied, element] of ieds)
    for (const point of element.children)
      for (const device of all(point, 'LDevice'))
        for (const node of device.children)
          for (const control of all(node, 'GSEControl', 'SampledValueControl'))
            controls.push({ ied, point, device, node, control });
  const references = new Set<string>();
  return controls.map(({ ied, point, device, node, control }) => {
    const { datSet, multicast = '' } = control.attributes;
    const kind = control.name === 'GSEControl' ? ('goose' as const) : ('sv' as const);
    const [inst, name] = [nameIn(device, 'inst', ''), nameIn(control, 'name')];
    const owner = `${nameIn(device, 'ldName', '') || ied + inst}/LLN0`;
    const reference = `${owner}$${kind === 'goose' ? 'GO' : /^(false|0)$/i.test(multicast) ? 'US' : 'MS'}$${name}`;
    if (references.has(reference))
      throw faultAt(control.line, `there are two control blocks called ${reference}`);
    references.add(reference);
    return {
      names: {
        kind,
        ied,
        accessPoint: point.attributes.name,
        name,
        key: blockKey(ied, inst, name),
        reference,
      },
      dataSet: node.children.find((one) => one.name === 'DataSet' && one.attributes.name === datSet),
      control,
      owner,
    };
  });
}

export function descriptionOf(fileName: string, root: Element): Description {
  const ieds = iedsIn(root);
  const subNetworks = subNetworksIn(root);
  const dataSets = new DataSets(root);
  const controls = controlsIn(ieds);
  const isGsse = ({ control }: { control: Element }) => control.attributes.type === 'GSSE';
  const used = controls.filter((one) => !isGsse(one));
  let members = 0;
  for (const { dataSet, control } of used) {
    members += dataSet?.children.length ?? 0;
    if (members > SCL_LIMITS.members) throw pastLimit(control.line, SCL_LIMITS.members, 'data set members');
  }

  const blocks = used.map(({ names, dataSet, control, owner }): DeclaredBlock => {
    const { kind, ied, reference } = names;
    const { confRev } = control.attributes;
    return {
      ...names,
      label: nameIn(control, kind === 'goose' ? 'appID' : 'smvID', '') || reference,
      confRev: confRev ? Math.round(numberIn(confRev, 'confRev', control.line, 0, 2 ** 32 - 1)) : 1,
      dataSet: dataSet?.children.length
        ? {
            ...dataSets.encode(ieds.get(ied)!, dataSet),
            reference: `${owner}$${nameIn(dataSet, 'name')}`,
            entries: dataSet.children.length,
          }
        : undefined,
      members: dataSet?.children.map(({ attributes }) => attributes) ?? [],
      sampling: kind === 'sv' ? samplingOf(control) : undefined,
      listed: all(control, 'IEDName')
        .map(({ text }) => text.slice(0, SCL_LIMITS.nameLength))
        .filter((other) => !['', '@', ied].includes(other)),
    };
  });

  return {
    fileName,
    ieds: [...ieds].map(([name, ied]) => ({
      name,
      nodes: nodesIn(ied).map(([key]) => key),
      inputs: all(ied, 'ExtRef'),
    })),
    blocks,
    gsse: controls.filter(isGsse).map(({ names }) => names),
    subNetworks,
    frequencies: frequenciesIn(root),
    hasText: dataSets.hasText,
    untypedLines: [...dataSets.untyped],
  };
}
