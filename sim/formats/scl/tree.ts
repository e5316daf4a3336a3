// Reads the part of an SCL file's XML that describes GOOSE and Sampled Values, and skips the rest.
import { SaxesParser } from 'saxes';
import { InputError } from '../../base/input-error.ts';
import { number, quoted } from '../../base/wording.ts';
import { StreamedText } from '../text/blocks.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { brokenXml, localName } from '../text/xml.ts';
import { SCL_LIMITS } from './limits.ts';

export type Attributes = Partial<Record<string, string>>;

export interface Element {
  name: string;
  attributes: Attributes;
  children: Element[];
  text: string;
  line: number;
}

const LOGICAL_NODE = ['DataSet', 'Inputs', 'GSEControl', 'SampledValueControl'];
/** The parts of the plant, which nest in many ways and may each name the logical nodes that serve them. */
const PLANT = [
  'Process',
  'Substation',
  'Line',
  'VoltageLevel',
  'Bay',
  'PowerTransformer',
  'TransformerWinding',
  'TapChanger',
  'NeutralPoint',
  'ConductingEquipment',
  'SubEquipment',
  'GeneralEquipment',
  'Function',
  'SubFunction',
  'EqFunction',
  'EqSubFunction',
];
/** A file has very many settings, and only the rated frequency is kept. */
const SETTINGS = ['DOI', 'SDI', 'DAI', 'Val'];
const KEPT = new Map(
  Object.entries({
    SCL: ['Process', 'Substation', 'Line', 'Communication', 'IED', 'DataTypeTemplates'],
    ...Object.fromEntries(PLANT.map((name) => [name, [...PLANT, 'LNode']])),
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
    LN: [...LOGICAL_NODE, 'DOI'],
    DOI: ['SDI', 'DAI'],
    SDI: ['DAI'],
    DAI: ['Val'],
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

const COUNTED = [
  { names: ['IED'], limit: SCL_LIMITS.ieds, what: 'IEDs' },
  { names: ['GSEControl', 'SampledValueControl'], limit: SCL_LIMITS.blocks, what: 'control blocks' },
  {
    names: [...new Set([...KEPT.values()].flat())].filter((name) => !SETTINGS.includes(name)),
    limit: SCL_LIMITS.elements,
    what: 'elements',
  },
];

/** Counts opening tags by their names alone, which is many times quicker than parsing. */
async function checkCounts(file: File): Promise<void> {
  const counts = COUNTED.map((one) => ({
    ...one,
    tags: new RegExp(`<(?:[\\w.-]{1,40}:)?(?:${one.names.join('|')})[\\s/>]`, 'g'),
    found: 0,
  }));
  let rest = '';
  for await (const piece of new StreamedText(file)) {
    const text = rest + piece;
    // A name that the block cuts short is counted with the next.
    rest = /<[^\s/<>]*$/.exec(text.slice(-64))?.[0] ?? '';
    for (const count of counts) {
      while (count.tags.test(text)) count.found++;
      if (count.found > count.limit)
        throw new InputError(`it has more than the limit of ${number(count.limit)} ${count.what}`);
    }
  }
}

export async function readTree(file: File): Promise<Element> {
  await checkCounts(file);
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
    const isOtherSetting = name === 'DOI' && tag.attributes.name !== 'HzRtg';
    if (root && (isOtherSetting || !(parent && KEPT.get(parent.name)?.includes(name)))) {
      open.push(undefined);
      return;
    }
    if (root && ++kept > SCL_LIMITS.elements) throw pastLimit(line, SCL_LIMITS.elements, 'elements');
    // Tools write out optional attributes as empty, which means the same as leaving them out.
    const attributes = Object.fromEntries(Object.entries(tag.attributes).filter(([, value]) => value !== ''));
    const element: Element = { name, attributes, children: [], text: '', line };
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
  parser.on('error', (error) => {
    // What comes before the root, such as a blank line above the declaration, is not read, so its errors do not matter.
    if (root) throw brokenXml(parser.line, error);
  });

  for await (const text of new StreamedText(file)) parser.write(text);
  // The types come last, so no part of the file is of use without its end.
  if (!root || open.length > 0) throw new InputError(`the file is cut off at line ${parser.line}`);
  return root;
}
