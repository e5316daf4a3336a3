// The nominal frequency, which turns a rate of samples per cycle into one per second. SCL states it as the
// nomFreq of a voltage level or a line, and as the setting HzRtg of an instrument transformer.
import { group } from 'd3-array';
import { nodeOf, nodesIn } from './data-sets.ts';
import { all, type Attributes, type Element } from './tree.ts';

/** A voltage level's own statement names no IED. Each of its LNodes makes another that does. */
interface Statement {
  source: 'nomFreq' | 'HzRtg';
  hertz: number;
  ied?: string;
  node?: string;
}

export interface Frequencies {
  statements: Statement[];
  /** The lines of each nomFreq that cannot be used. */
  badLines: number[];
}

export interface Frequency {
  /** Undefined if the file states none, or several that apply equally. */
  hertz: number | undefined;
  /** "station" means that nothing ties the publisher to a frequency, and the rest of the station has only one. */
  source: 'nomFreq' | 'HzRtg' | 'station';
  /** What else the file says that could apply. */
  others: number[];
}

/** From railways, at 16.7 Hz, to ships and airports, at 400 Hz. */
export const HERTZ = { least: 15, most: 400 };
const isFrequency = (hertz: number) => hertz >= HERTZ.least && hertz <= HERTZ.most;

export function frequenciesIn(root: Element): Frequencies {
  const statements: Statement[] = [];
  const badLines: number[] = [];
  for (const level of all(root, 'VoltageLevel', 'Line')) {
    const hertz = Number(level.attributes.nomFreq ?? 0);
    // A nomFreq of 0 stands for direct current.
    if (hertz !== 0 && !isFrequency(hertz)) badLines.push(level.line);
    if (!isFrequency(hertz)) continue;
    statements.push({ source: 'nomFreq', hertz });
    for (const { attributes } of all(level, 'LNode'))
      statements.push({ source: 'nomFreq', hertz, ied: attributes.iedName, node: nodeOf(attributes) });
  }
  for (const ied of all(root, 'IED')) {
    for (const [node, transformer] of nodesIn(ied)) {
      const values = all(transformer, 'SDI', 'DAI')
        .filter((part) => ['setMag', 'setVal'].includes(part.attributes.name ?? ''))
        .flatMap((part) => all(part, 'Val').map(({ text }) => Number(text)));
      for (const hertz of values.filter(isFrequency))
        statements.push({ source: 'HzRtg', hertz, ied: ied.attributes.name, node });
    }
  }
  return { statements, badLines };
}

const distinct = (statements: Statement[]) =>
  [...new Set(statements.map(({ hertz }) => hertz))].sort((a, b) => a - b);

/** The frequency of the nodes that a block samples takes precedence over that of the rest of its IED. */
export function frequencyFinder(statements: Statement[]): (ied: string, members: Attributes[]) => Frequency {
  const byIed = group(statements, ({ ied }) => ied);
  const ofLevels = distinct(statements.filter(({ source }) => source === 'nomFreq'));
  const ofStation = ofLevels.length > 0 ? ofLevels : distinct(statements);
  return (ied, members) => {
    const sampled = new Set<string | undefined>(members.map(nodeOf));
    const nearest = (wanted: Statement['source']) => {
      const own = byIed.get(ied)?.filter(({ source }) => source === wanted) ?? [];
      const ofSampled = own.filter(({ node }) => sampled.has(node));
      return distinct(ofSampled.length > 0 ? ofSampled : own);
    };
    const [nominal, rated] = [nearest('nomFreq'), nearest('HzRtg')];
    const settled = (hertz: number, source: Frequency['source'], rivals: number[]) => ({
      hertz,
      source,
      others: rivals.includes(hertz) ? [] : rivals,
    });
    if (nominal.length === 1) return settled(nominal[0]!, 'nomFreq', rated);
    if (rated.length === 1) return settled(rated[0]!, 'HzRtg', ofLevels);
    const candidates = [nominal, rated, ofStation].find(({ length }) => length > 0) ?? [];
    return candidates.length === 1
      ? settled(candidates[0]!, 'station', [])
      : { hertz: undefined, source: 'station', others: candidates };
  };
}
