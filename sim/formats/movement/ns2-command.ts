// The few Tcl commands that move a node in ns-2:
//   $node_(0) set X_ 150
//   $ns_ at 2.5 "$node_(0) setdest 170 110 15"
//   $ns_ at 9 "$node_(0) set X_ 20"
import { quoted } from '../../base/wording.ts';
import { faultAt, pastLimit } from '../text/faults.ts';
import { decimal } from './fields.ts';
import { MOVEMENT_LIMITS } from './limits.ts';

export type Ns2Command = { node: string; timeS: number | undefined } & (
  { kind: 'setdest'; x: number; y: number; speedMps: number } | { kind: 'set'; axis: string; value: number }
);

const MOVES = /\bsetdest\b|\sset\s+[XYZ]_(?!\w)/i;
const TIMED = /^\$\w+\s+at\s+([^\s"{$]+)\s*(?:"([^"]*)"|\{([^{}]*)\}|(\$[^"{}]*))$/i;
const NODE = /^\\?\$(\w+(?:\(\w+\))?)$/;
/** A variable or a bracketed command where a number or a node's index belongs. */
const COMPUTED = /\[|\(\$|\s\$\w+(?:\([^()]*\))?["}]?$|\b(?:at|setdest)\s+\$/;

export const looksLikeNs2 = (head: string): boolean =>
  /^[ \t]*\$(?:\S+[ \t]+set[ \t]+[XYZ]_\s|\w+[ \t]+at[ \t].*\bsetdest\s|god_[ \t]+set-dist\s)/im.test(head);

/** A line's commands, without its comment. */
export const statementsOf = (line: string): string[] =>
  line
    .replace(/(?:^|[\s;])#[^]*/, '')
    .split(/;(?!\s*["}])/)
    .map((statement) => statement.trim())
    .filter(Boolean);

function notNegative(text: string, name: string, line: number): number {
  const value = decimal(text, name, line);
  if (value < 0) throw faultAt(line, `${name} is ${value}, but cannot be negative`);
  return value;
}

/** Undefined for a statement that is not about movement. */
export function parseCommand(statement: string, line: number): Ns2Command | undefined {
  if (!MOVES.test(statement)) return undefined;
  if (COMPUTED.test(statement)) {
    throw faultAt(line, `${quoted(statement)} needs Tcl to work it out; write nodes and numbers out in full`);
  }
  const timed = TIMED.exec(statement);
  const timeS = timed ? notNegative(timed[1]!, 'the time', line) : undefined;
  const { durationS } = MOVEMENT_LIMITS;
  if (timeS !== undefined && timeS > durationS) throw pastLimit(line, durationS, 'seconds of movement');

  const body = timed ? (timed[2] ?? timed[3] ?? timed[4]!) : statement;
  const [variable = '', word = '', ...values] = body.trim().replace(/;$/, '').trim().split(/\s+/);
  const node = NODE.exec(variable)?.[1];
  const verb = word.toLowerCase();
  if (node !== undefined && verb === 'setdest') {
    if (values.length !== 3)
      throw faultAt(line, `setdest takes x, y and a speed, not ${quoted(values.join(' '))}`);
    const [x, y] = [decimal(values[0]!, 'x', line), decimal(values[1]!, 'y', line)];
    return { kind: 'setdest', node, timeS, x, y, speedMps: notNegative(values[2]!, 'the speed', line) };
  }
  if (node !== undefined && verb === 'set' && /^[XYZ]_$/i.test(values[0] ?? '')) {
    const axis = values[0]!.toUpperCase();
    return { kind: 'set', node, timeS, axis, value: decimal(values.slice(1).join(' '), axis, line) };
  }
  throw faultAt(
    line,
    `cannot read ${quoted(statement)}; expected $node_(0) set X_ 10 or $ns_ at 1 "$node_(0) setdest 20 30 5"`,
  );
}
