// Parses untrusted JSON. Its size and depth are checked before any value is built.
import { InputError } from '../../base/input-error.ts';
import { number } from '../../base/wording.ts';

/** These limits also apply to YAML, after its aliases have been expanded. */
export const DOCUMENT_LIMITS = { depth: 32, entries: 100_000, values: 2_000_000 };

const WORDS = {
  depth: 'levels of nesting',
  entries: 'entries in one list or group',
  values: 'values',
};

export const pastDocumentLimit = (limit: keyof typeof WORDS): InputError =>
  new InputError(`it has more than the limit of ${number(DOCUMENT_LIMITS[limit])} ${WORDS[limit]}`);

function measure(text: string): void {
  const outer: number[] = [];
  let [entries, values, quoted] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') quoted = !quoted;
    else if (quoted) at += Number(mark === '\\');
    else if (mark === ']' || mark === '}') entries = outer.pop() ?? 0;
    else if (mark === '[' || mark === '{' || mark === ',') {
      if (mark !== ',') {
        if (outer.push(entries) > DOCUMENT_LIMITS.depth) throw pastDocumentLimit('depth');
        entries = 0;
      }
      if (++entries > DOCUMENT_LIMITS.entries) throw pastDocumentLimit('entries');
      if (++values > DOCUMENT_LIMITS.values) throw pastDocumentLimit('values');
    }
  }
}

/** `malformed` makes the error message for text that is not JSON. */
export function parseJson(text: string, malformed: (cause: string) => string): unknown {
  measure(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(malformed((error as Error).message));
  }
}
