// Joins several SCL files into one station. A CID file often repeats the IEDs that its own subscribes to, in part or out of date.
import { group } from 'd3-array';
import { InputError } from '../../base/input-error.ts';
import type { BlockAddress, SubNetwork } from './addresses.ts';
import type { DeclaredBlock, Description } from './description.ts';
import type { Frequency } from './frequencies.ts';
import type { ExtRefInput } from './subscribers.ts';

/** The name that the standard gives to the IED of every ICD file. */
const TEMPLATE = 'TEMPLATE';

export interface JoinedBlock extends DeclaredBlock {
  address: BlockAddress;
  /** Where its address is or, failing that, where its IED is connected. */
  subNetwork: string | undefined;
  /** Whether one file also gives it an address on another SubNetwork, such as a redundant one. */
  hasSecondAddress: boolean;
}

export interface ControlBlock extends Pick<
  JoinedBlock,
  'kind' | 'ied' | 'reference' | 'label' | 'confRev' | 'address' | 'subNetwork' | 'dataSet' | 'sampling'
> {
  /** Only for samples whose rate depends on it. */
  frequency?: Frequency;
  /** Other IEDs, which the file need not describe. */
  subscribers: string[];
}

export interface Joined {
  files: Description[];
  /** The keys of the logical nodes of each IED. */
  nodesOf: Map<string, Set<string>>;
  inputs: ExtRefInput[];
  blocks: JoinedBlock[];
  subNetworks: { name: string; mbps: number | undefined; ieds: string[] }[];
  /** The IEDs that more than one file describes. */
  repeated: string[];
  /** The blocks and SubNetworks on which the files disagree, each with the file that was followed. */
  disputes: { what: string; fileName: string }[];
}

/** The order comes from what the files hold, so that neither the order given nor their folders change a run. */
function inOrder(files: Description[]): Description[] {
  const keyed = files.map((file) => ({
    file,
    key: JSON.stringify([
      file.ieds.map(({ name }) => name),
      file.blocks,
      file.subNetworks.map(({ name, mbps, addresses }) => [name, mbps, [...addresses]]),
    ]),
  }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ file }) => file);
}

const differ = (values: unknown[]) =>
  new Set(values.filter((value) => value !== undefined).map((value) => JSON.stringify(value))).size > 1;

type InFile<T> = T & { file: Description };

/** An ExtRef that several files repeat counts once. */
function inputsIn(files: Description[]): ExtRefInput[] {
  const firstFile = new Map<string, Description>();
  return files.flatMap((file) =>
    file.ieds.flatMap(({ name: subscriber, inputs }) =>
      inputs.flatMap(({ attributes, line }) => {
        const key = JSON.stringify([subscriber, Object.entries(attributes).sort()]);
        if (!firstFile.has(key)) firstFile.set(key, file);
        return firstFile.get(key) === file ? { subscriber, attributes, line, fileName: file.fileName } : [];
      }),
    ),
  );
}

function subNetworkFinder(networks: SubNetwork[]) {
  const points = group(
    networks.flatMap(({ name: network, accessPoints }) =>
      accessPoints.map((point) => ({ ...point, network })),
    ),
    ({ ied }) => ied,
  );
  const [only, another] = new Set(networks.map(({ name }) => name));
  return ({ ied, accessPoint }: DeclaredBlock) => {
    const own = points.get(ied) ?? [];
    return (own.find(({ name }) => name === accessPoint) ?? own[0])?.network ?? (another ? undefined : only);
  };
}

function checkReferences(blocks: InFile<DeclaredBlock>[]): void {
  for (const [reference, [one, other]] of group(blocks, (block) => block.reference)) {
    if (other)
      throw new InputError(
        `${one!.file.fileName} and ${other.file.fileName} have different control blocks called ${reference}`,
      );
  }
}

export function joinDescriptions(given: Description[]): Joined {
  const files = given.length > 1 ? inOrder(given) : given;
  const ieds = group(
    files.flatMap((file) => file.ieds.map((ied) => ({ ...ied, file }))),
    ({ name }) => name,
  );
  const [template, another] = ieds.get(TEMPLATE) ?? [];
  if (template && another)
    throw new InputError(
      `${template.file.fileName} and ${another.file.fileName} both call their IED ${TEMPLATE}, as ICD files do; give each IED its own name`,
    );
  const networks = files.flatMap((file) => file.subNetworks.map((network) => ({ ...network, file })));
  const addresses = group(
    networks.flatMap(({ name, file, addresses }) =>
      [...addresses].map(([key, address]) => ({ key, address, network: name, file })),
    ),
    ({ key }) => key,
  );
  const connectionOf = subNetworkFinder(networks);
  const disputes: Joined['disputes'] = [];

  /** An IED's own file has its inputs and all of its logical nodes, which copies leave out. */
  function detailOf({ ied, file }: InFile<DeclaredBlock>): number {
    const { nodes, inputs } = ieds.get(ied)!.find((copy) => copy.file === file)!;
    return nodes.length + inputs.length;
  }

  function blockOf(copies: InFile<DeclaredBlock>[]): InFile<JoinedBlock> {
    const best = copies.toSorted(
      (a, b) => Number(!a.dataSet) - Number(!b.dataSet) || b.confRev - a.confRev || detailOf(b) - detailOf(a),
    )[0]!;
    const places = (addresses.get(best.key) ?? []).toSorted(
      (a, b) => Number(b.file === best.file) - Number(a.file === best.file),
    );
    const firsts = [...group(places, ({ file }) => file).values()].map(([first]) => first!.address);
    const fields = group(
      firsts.flatMap((address) => Object.entries(address).filter(([, value]) => value !== undefined)),
      ([field]) => field,
    );
    const versions = copies.map(
      ({ dataSet, confRev, label, sampling }) => dataSet && [dataSet, confRev, label, sampling],
    );
    if (copies.length + firsts.length > 2 && [versions, ...fields.values()].some(differ))
      disputes.push({ what: best.reference, fileName: best.file.fileName });
    return {
      ...best,
      listed: copies.flatMap(({ listed }) => listed),
      address: Object.fromEntries([...fields.values()].map(([first]) => first!)),
      subNetwork: places[0]?.network ?? connectionOf(best),
      hasSecondAddress: places.length > firsts.length,
    };
  }

  const declared = files.flatMap((file) => file.blocks.map((block) => ({ ...block, file })));
  const blocks = [...group(declared, ({ key }) => key).values()].map(blockOf);
  checkReferences(blocks);
  const subNetworks = [...group(networks, ({ name }) => name)].map(([name, copies]) => {
    const [slowest] = copies.filter(({ mbps }) => mbps !== undefined).sort((a, b) => a.mbps! - b.mbps!);
    if (differ(copies.map(({ mbps }) => mbps)))
      disputes.push({ what: `the BitRate of ${name}`, fileName: slowest!.file.fileName });
    const connected = copies.flatMap(({ accessPoints }) => accessPoints.map(({ ied }) => ied));
    return { name, mbps: slowest?.mbps, ieds: [...new Set(connected)] };
  });
  return {
    files,
    nodesOf: new Map(
      [...ieds].map(([name, copies]) => [name, new Set(copies.flatMap(({ nodes }) => nodes))]),
    ),
    inputs: inputsIn(files),
    blocks,
    subNetworks,
    repeated: [...ieds].filter(([, copies]) => copies.length > 1).map(([name]) => name),
    disputes,
  };
}
