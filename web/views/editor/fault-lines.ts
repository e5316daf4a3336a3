// Finds the line of a plug-in's text that a fault is about, where no stack gives it.
import { javascriptLanguage } from '@codemirror/lang-javascript';

export interface Fault {
  message: string;
  /** The check of the conformance suite that found it. */
  check?: string;
  line?: number;
}

/** Every node of the text's syntax tree, in the order of the text. */
function nodesOf(text: string) {
  const nodes: { type: string; from: number; to: number }[] = [];
  javascriptLanguage.parser.parse(text).iterate({
    enter: ({ name, from, to }) => void nodes.push({ type: name, from, to }),
  });
  return nodes;
}

const lineAt = (text: string, node?: { from: number }) => node && text.slice(0, node.from).split('\n').length;

export const faultsBeforeRunning = (text: string): Fault[] =>
  nodesOf(text)
    .filter(({ type }) => type === 'ImportDeclaration')
    .map((node) => ({
      message: 'a plug-in in the page can import nothing; take hashing and arithmetic from its toolkit',
      line: lineAt(text, node),
    }));

/** Such a check fails when the plug-in accepts what it should refuse, or the reverse. */
const ABOUT_VERIFYING = /accept|refuse|convince|protected|verif|forg|cut or extended|fits no other/;

/** The keys that a message starts with, as in "the plug-in x: sender.message threw" or "parameters.bits: is missing". */
const keysIn = (message: string) => /^(?:the plug-in [\w-]+: )?([\w.]+)/.exec(message)?.[1]!.split('.') ?? [];

/** Faults with one message are one fault. */
export function withLines(faults: Fault[], text: string): Fault[] {
  const nodes = nodesOf(text);
  const defined = nodes.filter(({ type }) => type === 'PropertyDefinition');
  const definitionOf = (keys: string[]) =>
    keys.reduce<{ from: number } | undefined>(
      (outer, key) =>
        defined.find(({ from, to }) => from >= (outer?.from ?? 0) && text.slice(from, to) === key) ?? outer,
      undefined,
    );
  function placeOf({ message, check }: Fault) {
    const named = definitionOf(keysIn(message));
    // A browser gives no line for a syntax error in a module. The editor's parser marks it with this sign.
    if (check === undefined) return nodes.find(({ type }) => type === '⚠') ?? named;
    if (named ?? !ABOUT_VERIFYING.test(check)) return named;
    return definitionOf(['receiver']) ?? definitionOf(['verify']);
  }
  return faults
    .filter(({ message }, i) => faults.findIndex((other) => other.message === message) === i)
    .map((fault) => ({ ...fault, line: fault.line ?? lineAt(text, placeOf(fault)) }));
}
