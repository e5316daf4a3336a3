// The part of an SCL file's XML that tells of GOOSE and Sampled Values. The rest streams by, unkept.
import { SaxesParser } from 'saxes';
import { InputError } from '../../engine/input-error.ts';
import { chunksOf, inBlocks } from '../movement/blocks.ts';
import { localName } from '../movement/fcd.ts';
import { faultAt, pastLimit, quoted } from '../movement/fields.ts';
import { decoderFor } from '../text.ts';

export const SCL_LIMITS = {
  bytes: 256 * 2 ** 20,
  depth: 64,
  /** Of those that are kept. A large relay has about 2000. */
  elements: 1_000_000,
  ieds: 2000,
  blocks: 10_000,
  /** Summed over the control blocks, which may share a data set. */
  members: 200_000,
  nameLength: 200,
  dataSetBytes: 9000,
  typeDepth: 24,
} as const;

export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  text: string;
  line: number;
}

const LOGICAL_NODE = ['DataSet', 'Inputs', 'GSEControl', 'SampledValueControl'];
const KEPT = new Map(
  Object.entries({
    SCL: ['Communication', 'IED', 'DataTypeTemplates'],
    Communication: ['SubNetwork'],
    SubNetwork: ['BitRate', 'ConnectedAP'],
    ConnectedAP: ['GSE', 'SMV'],
    GSE: ['Address', 'MinTime', 'MaxTime'],
    SMV: ['Address'],
    Address: ['P'],
    IED: ['AccessPoint'],
    AccessPoint: ['Server', 'LN'],
    Server: ['LDevice'],
    LDevice: ['LN0', 'LN'],
    LN0: LOGICAL_NODE,
    LN: LOGICAL_NODE,
    DataSet: ['FCDA'],
    Inputs: ['ExtRef'],
    GSEControl: ['IEDName'],
    SampledValueControl: ['IEDName', 'SmvOpts'],
    DataTypeTemplates: ['LNodeType', 'DOType', 'DAType'],
    LNodeType: ['DO'],
    DOType: ['SDO', 'DA'],
    DAType: ['BDA'],
  }),
);

/** The elements of these names at any depth, without looking inside them. */
export const all = (parent: Element, ...names: string[]): Element[] =>
  parent.children.flatMap((child) => (names.includes(child.name) ? child : all(child, ...names)));

/** An identifier, which travels in a frame as a visible string. */
export function nameIn({ name, attributes, line }: Element, key: string, otherwise?: string): string {
  const value = attributes[key] ?? otherwise;
  if (value === undefined) throw faultAt(line, `<${name}> has no attribute "${key}"`);
  if (value.length > SCL_LIMITS.nameLength)
    throw pastLimit(line, SCL_LIMITS.nameLength, 'characters in a name');
  if (/[^ -\xff]/.test(value))
    throw faultAt(line, `the ${key} ${quoted(value)} has a character that a frame cannot carry`);
  return value;
}

export function numberIn(text: string, what: string, line: number, least: number, most: number): number {
  const value = /^\s*\d+(\.\d*)?\s*$/.test(text) ? Number(text) : NaN;
  if (value >= least && value <= most) return value;
  throw faultAt(line, `${what} is ${quoted(text)}; it must be a number from ${least} to ${most}`);
}

export async function readTree(file: File): Promise<Element> {
  const parser = new SaxesParser();
  const open: (Element | undefined)[] = [];
  let root: Element | undefined;
  let kept = 0;
  parser.on('opentag', (tag) => {
    const { line } = parser;
    if (open.length === SCL_LIMITS.depth)
      throw pastLimit(line, SCL_LIMITS.depth, 'levels of nested elements');
    const name = localName(tag.name);
    const parent = open.at(-1);
    if (root && !(parent && KEPT.get(parent.name)?.includes(name))) {
      open.push(undefined);
      return;
    }
    if (++kept > SCL_LIMITS.elements) throw pastLimit(line, SCL_LIMITS.elements, 'elements');
    const element: Element = { name, attributes: tag.attributes, children: [], text: '', line };
    root ??= element;
    parent?.children.push(element);
    open.push(element);
  });
  const addText = (text: string) => {
    const element = open.at(-1);
    if (element && !KEPT.has(element.name)) element.text += text.trim();
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => open.pop());
  parser.on('error', ({ message }) => {
    // What comes before the root, such as a blank line above the declaration, holds nothing of ours.
    if (root) throw faultAt(parser.line, `the XML is broken: ${message.replace(/^\d+:\d+: |\.$/g, '')}`);
  });

  let decoder: TextDecoder | undefined;
  for await (const block of inBlocks(chunksOf(file.stream())))
    parser.write((decoder ??= decoderFor(block)).decode(block, { stream: true }));
  // The types come last, so no part of the file is of use without its end.
  if (!root || open.length > 0) throw new InputError(`the file is cut off at line ${parser.line}`);
  return root;
}
