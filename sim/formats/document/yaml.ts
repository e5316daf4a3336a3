// Parses untrusted YAML. The library checks repeated keys and aliases in quadratic time, and does not check
// depth, so this file makes those checks.
import {
  Composer,
  CST,
  Lexer,
  Parser,
  visit,
  type Document,
  type LineCounter,
  type Scalar,
  type YAMLError,
} from 'yaml';
import { InputError } from '../../base/input-error.ts';
import { DOCUMENT_LIMITS, pastDocumentLimit } from './json.ts';

/** The parser is a hundred times as slow as JSON's. */
export const YAML_LIMITS = { characters: 128 * 1024, aliases: 1000 };

/** Whatever version a file declares, merge keys and values that JSON lacks are not read. */
const OPTIONS = {
  schema: 'core',
  merge: false,
  resolveKnownTags: false,
  stringKeys: true,
  uniqueKeys: false,
  logLevel: 'silent',
} as const;

export class YamlFault extends InputError {
  constructor(
    cause: string,
    readonly offset?: number,
  ) {
    super(`not valid YAML or JSON: ${cause}`);
  }
}

function* tokensOf(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  let aliases = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw pastingFault(text) ?? new YamlFault(token.message, token.offset);
      yield token;
    }
    // The stack also holds the document and a scalar.
    if (parser.stack.length > DOCUMENT_LIMITS.depth + 2) throw pastDocumentLimit('depth');
    if (CST.tokenType(lexeme) === 'alias' && ++aliases > YAML_LIMITS.aliases)
      throw new InputError(`it has more than the limit of ${YAML_LIMITS.aliases} aliases`);
  }
  yield* parser.end();
}

function checkKeys(document: Document): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key as Scalar)) {
        if (seen.has(key.value))
          throw new YamlFault(`the key ${String(key.value)} is repeated`, key.range?.[0]);
        seen.add(key.value);
      }
    },
  });
}

/** An alias counts as all that it stands for, so one that holds itself is too deep. */
function measure(root: unknown): void {
  let values = 0;
  function walk(value: unknown, depth: number): void {
    if (++values > DOCUMENT_LIMITS.values) throw pastDocumentLimit('values');
    if (typeof value !== 'object' || value === null) return;
    if (depth > DOCUMENT_LIMITS.depth) throw pastDocumentLimit('depth');
    const entries = Object.values(value);
    if (entries.length > DOCUMENT_LIMITS.entries) throw pastDocumentLimit('entries');
    for (const entry of entries) walk(entry, depth + 1);
  }
  walk(root, 1);
}

/** Finds characters that come with text copied from a web page, for which the parser's own message misleads. */
function pastingFault(text: string): YamlFault | undefined {
  const stray = /^```|\u00a0/m.exec(text);
  if (!stray) return undefined;
  const cause =
    stray[0] === '```' ? 'remove the lines of ``` around it' : 'there is a no-break space; type a plain one';
  return new YamlFault(cause, stray.index);
}

/** The parser's messages for these two errors do not say that the text needs quotes. */
const withAdvice = ({ code, message }: YAMLError): string =>
  code === 'BLOCK_AS_IMPLICIT_KEY' || message.endsWith('at node end')
    ? `${message}; put text in quotes if it holds ": " or starts with { or [`
    : message;

export function parseYaml(text: string, lines: LineCounter): { value: unknown; tree: unknown } {
  const [document, second] = new Composer(OPTIONS).compose(tokensOf(text, lines), true, text.length);
  const [fault] = document!.errors;
  if (fault) throw pastingFault(text) ?? new YamlFault(withAdvice(fault), fault.pos[0]);
  if (second) throw new YamlFault('the file holds more than one document', second.range[0]);
  checkKeys(document!);
  let value: unknown;
  try {
    value = document!.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw new YamlFault((error as Error).message);
  }
  measure(value);
  return { value, tree: document!.contents };
}
