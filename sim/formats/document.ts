// YAML and JSON files, with faults traced back to their lines.
import stripJsonComments from 'strip-json-comments';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Node } from 'yaml';
import { InputError, KeyError, type Path } from '../engine/input-error.ts';
import { withPlainLineEnds } from './text.ts';

export interface TextDocument {
  value: unknown;
  /** Runs `parse` on the value, and adds the file and line to any fault that it finds at a key. */
  read<T>(parse: (value: unknown) => T): T;
}

/** Where the deepest key on `path` that the file does have begins. */
function offsetOf(node: unknown, [key, ...rest]: Path): number | undefined {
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

export function readDocument(name: string, written: string): TextDocument {
  const text = withoutComments(withPlainLineEnds(written));
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'silent' });
  const place = (offset?: number) =>
    offset === undefined ? name : `${name}:${lineCounter.linePos(offset).line}`;
  const [fault] = document.errors;
  if (fault) {
    const cause = fault.code === 'MULTIPLE_DOCS' ? 'the file holds more than one document' : fault.message;
    throw new InputError(`${place(fault.pos[0])}: not valid YAML or JSON: ${cause}`);
  }

  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw new InputError(`${name}: not valid YAML or JSON: ${(error as Error).message}`);
  }
  return {
    value,
    read(parse) {
      try {
        return parse(value);
      } catch (error) {
        if (!(error instanceof KeyError)) throw error;
        throw new InputError(`${place(offsetOf(document.contents, error.path))}: ${error.message}`);
      }
    },
  };
}

/** A value as it would be typed after a key in YAML. */
export const readValue = (name: string, text: string): unknown => readDocument(name, text).value;
