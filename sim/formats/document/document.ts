// YAML and JSON files, with faults traced back to their lines.
import stripJsonComments from 'strip-json-comments';
import { isMap, isNode, isScalar, isSeq, LineCounter, type Node } from 'yaml';
import { InputError, KeyError, type KeyPath } from '../../base/input-error.ts';
import { parseJson } from './json.ts';
import { withPlainLineEnds } from '../text/text.ts';
import { parseYaml, YAML_LIMITS, YamlFault } from './yaml.ts';

export interface TextDocument {
  value: unknown;
  /** Runs `parse` on the value, and adds the file and line to any fault that it finds at a key. */
  read<T>(parse: (value: unknown) => T): T;
}

/** A fault whose message already names its file. */
export class DocumentError extends InputError {}

/** Whether a line starts with a key that marks one of Sigscope's documents. */
export const hasOwnKey = (text: string): boolean =>
  /^[ \t{]*["']?(kind|prices|cores|items|scenario|preset|lesson)["']? *:/m.test(text);

/** Faulty YAML counts only if it has such a key, so that other kinds of text get no advice about YAML. */
export function looksLikeDocument(start: string): boolean {
  if (start.trimStart().startsWith('<')) return false;
  if (hasOwnKey(start) || /^\s*\{\s*"/.test(withoutComments(start))) return true;
  try {
    return isMap(parseText(start, new LineCounter()).tree);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Returns the offset of the deepest key on `path` that the file has. */
function offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
  if (isMap(node)) {
    const pair = node.items.find((item) => isScalar(item.key) && item.key.value === key);
    return pair && (offsetOf(pair.value, rest) ?? (pair.key as Node).range?.[0]);
  }
  const item = isSeq(node) && typeof key === 'number' ? node.items[key] : undefined;
  return isNode(item) ? (offsetOf(item, rest) ?? item.range?.[0]) : undefined;
}

/** JSON has no comments, but editors allow them. Blanks take their place, so lines keep their numbers. */
const withoutComments = (text: string) =>
  /^\s*(\/[/*]\s|\{\s*["/])/.test(text) ? stripJsonComments(text) : text;

/** Text that is copied from Markdown may bring the lines of its code block along. They are left blank. */
const withoutFence = (text: string) => (/^\s*```/.test(text) ? text.replace(/^```.*/gm, '') : text);

/** Long text must be JSON, and its faults then name a key but no line. */
function parseText(text: string, lines: LineCounter): { value: unknown; tree?: unknown } {
  const { characters } = YAML_LIMITS;
  if (text.length <= characters) return parseYaml(withoutComments(withPlainLineEnds(text)), lines);
  const malformed = (cause: string) =>
    `it is over YAML’s limit of ${characters / 1024} KB, and is not valid JSON: ${cause}`;
  return { value: parseJson(text, malformed) };
}

export function readDocument(name: string, text: string): TextDocument {
  const lines = new LineCounter();
  const place = (offset?: number) => (offset === undefined ? name : `${name}:${lines.linePos(offset).line}`);
  let parsed;
  try {
    parsed = parseText(withoutFence(text), lines);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new DocumentError(
      `${place(error instanceof YamlFault ? error.offset : undefined)}: ${error.message}`,
    );
  }
  const { value, tree } = parsed;
  return {
    value,
    read(parse) {
      try {
        return parse(value);
      } catch (error) {
        if (!(error instanceof KeyError)) throw error;
        throw new DocumentError(`${place(offsetOf(tree, error.path))}: ${error.message}`);
      }
    },
  };
}

/** A value as it would be typed after a key in YAML. */
export const readValue = (name: string, text: string): unknown => readDocument(name, text).value;
