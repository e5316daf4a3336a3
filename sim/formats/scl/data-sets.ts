// Finds a data set's size in a frame. Its members are looked up in the type templates and encoded with default values.
import { concatBytes } from '@noble/hashes/utils.js';
import { sum } from '../../base/math.ts';
import { pastLimit } from '../text/faults.ts';
import { tagged } from '../iec61850/goose-data.ts';
import { SCL_LIMITS } from './limits.ts';
import { all, numberIn, type Attributes, type Element } from './tree.ts';

/** A value as a GOOSE data item, and its size in Sampled Values, which have no tags. */
export interface Encoded {
  item: Uint8Array;
  svBytes: number;
}

export const TEXT_BYTES = 32;
const ARRAY = 0xa1;
const STRUCTURE = 0xa2;

const zeros = (tag: number, bytes: number, svBytes = bytes): Encoded => ({
  item: tagged(tag, new Uint8Array(bytes)),
  svBytes,
});
/** The first byte of a bit string counts its unused bits, and that of a float its exponent's. */
const led = (tag: number, first: number, bytes: number, svBytes: number): Encoded => ({
  item: tagged(tag, Uint8Array.of(first, ...new Uint8Array(bytes))),
  svBytes,
});
const bits = (count: number) => led(0x84, -count & 7, Math.ceil(count / 8), 4);

const BOOLEAN = zeros(0x83, 1);
const TEXT = zeros(0x8a, TEXT_BYTES);
const BASIC_TYPES = new Map<string, Encoded>([
  ['BOOLEAN', BOOLEAN],
  ...[8, 16, 24, 32, 64, 128].flatMap((width): [string, Encoded][] => [
    [`INT${width}`, zeros(0x85, width / 8)],
    [`INT${width}U`, zeros(0x86, width / 8)],
  ]),
  ['Enum', zeros(0x85, 1, 4)],
  ['FLOAT32', led(0x87, 8, 4, 4)],
  ['FLOAT64', led(0x87, 11, 8, 8)],
  ['Quality', bits(13)],
  ...['Dbpos', 'Tcmd', 'Check'].map((name): [string, Encoded] => [name, bits(2)]),
  ['Timestamp', zeros(0x91, 8)],
  ['EntryTime', zeros(0x8c, 6)],
]);

/** Where the file has no type, the attribute's name is the best clue. */
const USUAL_TYPES = new Map([
  ['q', 'Quality'],
  ['t', 'Timestamp'],
  ['i', 'INT32'],
  ['f', 'FLOAT32'],
]);

const nodeKey = (ldInst: string | undefined, { prefix = '', lnClass }: Attributes, inst = '') =>
  [ldInst, prefix, lnClass, inst].join('/');

/** An IED's logical nodes, each with its key. */
export const nodesIn = (ied: Element): [key: string, node: Element][] =>
  all(ied, 'LDevice').flatMap(({ attributes: { inst }, children }) =>
    children.map((node): [string, Element] => [nodeKey(inst, node.attributes, node.attributes.inst), node]),
  );

const stepsOf = ({ doName, daName }: Attributes) =>
  [doName, daName].flatMap((part) => (part ? part.split('.', SCL_LIMITS.typeDepth) : []));

/** The logical node that an FCDA, an ExtRef or an LNode points at. */
export const nodeOf = (attributes: Attributes): string =>
  nodeKey(attributes.ldInst, attributes, attributes.lnInst);

/** What an FCDA or an ExtRef points at: its logical node, and then each step down from it. */
export const pathOf = (attributes: Attributes): string[] => [
  nodeOf(attributes),
  ...stepsOf(attributes).map((step) => step.split('(')[0]!),
];

export class DataSets {
  /** Whether any member was text, or of a type whose size we do not know. */
  hasText = false;
  /** The lines of members that the templates do not describe. */
  readonly untyped = new Set<number>();
  private readonly types: Map<string, Element>;
  private readonly nodes = new Map<Element, Map<string, Element>>();
  private readonly structures = new Map<string, Encoded | undefined>();

  constructor(root: Element) {
    const types = all(root, 'LNodeType', 'DOType', 'DAType');
    this.types = new Map(types.map((type) => [`${type.name} ${type.attributes.id ?? ''}`, type]));
  }

  encode(ied: Element, dataSet: Element): Encoded {
    return joined(
      dataSet.children.map((member) => this.member(ied, member) ?? this.guess(member)),
      dataSet.line,
    );
  }

  private guess({ attributes, line }: Element): Encoded {
    this.untyped.add(line);
    return BASIC_TYPES.get(USUAL_TYPES.get(attributes.daName?.split('.').at(-1) ?? '') ?? '') ?? BOOLEAN;
  }

  private typeOf({ name, attributes: { type = '' } }: Element): Element | undefined {
    return this.types.get(`${name.endsWith('DO') ? 'DOType' : 'DAType'} ${type}`);
  }

  private member(ied: Element, { attributes }: Element): Encoded | undefined {
    const { ix, fc = '' } = attributes;
    if (!this.nodes.has(ied)) this.nodes.set(ied, new Map(nodesIn(ied)));
    const nodeType = this.nodes.get(ied)!.get(nodeOf(attributes))?.attributes.lnType;
    let type = this.types.get(`LNodeType ${nodeType ?? ''}`);
    const path = stepsOf(attributes);
    if (path.length === 0) return type && this.structure(type, fc, 0);
    let field: Element | undefined;
    for (const step of path) {
      const [name] = step.split('(');
      const named = type?.children.filter((child) => child.attributes.name === name) ?? [];
      field = named.find((child) => child.attributes.fc === fc) ?? named[0];
      if (!field) return undefined;
      type = this.typeOf(field);
    }
    // An index, as in phsAHar(3) or in ix, picks one element of an array.
    return ix !== undefined || path.at(-1)!.includes('(')
      ? this.single(field!, fc, 0)
      : this.field(field!, fc, 0);
  }

  private field(field: Element, fc: string, depth: number): Encoded | undefined {
    const one = this.single(field, fc, depth);
    const { count = '0' } = field.attributes;
    // A count may also name another attribute, whose value the templates do not hold.
    if (!one || !/^0*[1-9]\d*$/.test(count)) return one;
    const length = numberIn(count, 'count', field.line, 1, SCL_LIMITS.dataSetBytes);
    return nested(ARRAY, new Array<Encoded>(length).fill(one), field.line);
  }

  private single(field: Element, fc: string, depth: number): Encoded | undefined {
    const { bType = 'Struct' } = field.attributes;
    if (bType !== 'Struct') {
      this.hasText ||= !BASIC_TYPES.has(bType);
      return BASIC_TYPES.get(bType) ?? TEXT;
    }
    const type = this.typeOf(field);
    return type ? this.structure(type, fc, depth + 1) : this.guess(field);
  }

  /** Only the attributes with the member's functional constraint are sent, so a member may send nothing. */
  private structure(type: Element, fc: string, depth: number): Encoded | undefined {
    if (depth > SCL_LIMITS.typeDepth)
      throw pastLimit(type.line, SCL_LIMITS.typeDepth, 'levels of nested types');
    const key = `${fc} ${type.name} ${type.attributes.id ?? ''}`;
    if (!this.structures.has(key)) {
      const parts = type.children
        .filter(({ name, attributes }) => name !== 'DA' || attributes.fc === fc)
        .flatMap((field) => this.field(field, fc, depth) ?? []);
      this.structures.set(key, parts.length > 0 ? nested(STRUCTURE, parts, type.line) : undefined);
    }
    return this.structures.get(key);
  }
}

function joined(parts: Encoded[], line: number): Encoded {
  if (sum(parts.map(({ item }) => item.length)) > SCL_LIMITS.dataSetBytes)
    throw pastLimit(line, SCL_LIMITS.dataSetBytes, 'bytes in a data set');
  return {
    item: concatBytes(...parts.map(({ item }) => item)),
    svBytes: sum(parts.map(({ svBytes }) => svBytes)),
  };
}

function nested(tag: number, parts: Encoded[], line: number): Encoded {
  const { item, svBytes } = joined(parts, line);
  return { item: tagged(tag, item), svBytes };
}
