// XML helpers for the readers of SCL and FCD.
import type { InputError } from '../../base/input-error.ts';
import { faultAt } from './faults.ts';

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The name of the root element, if the text starts like XML. */
export function xmlRoot(head: string): string | undefined {
  if (!head.trimStart().startsWith('<')) return undefined;
  const name = /<([a-z_][\w:.-]*)/i.exec(head.replace(/<!--[^]*?(?:-->|$)/g, ''))?.[1];
  return name && localName(name);
}

/** The parser's message starts with a line and a column of its own. */
export const brokenXml = (line: number, { message }: Error): InputError =>
  faultAt(line, `the XML is broken: ${message.replace(/^\d+:\d+: |\.$/g, '')}`);
