/** A marked loop, up to the brace that closes it at the same indentation. */
const MARKED_LOOP = /^( *)for \(var (\w+) = (.+); \2 < (.+); \2\+\+\) \{ \/\/ unroll\n([^]*?)^\1\}$/gm;

type Counters = ReadonlyMap<string, number>;

function evaluate(bound: string, counters: Counters): number {
  return bound.split(' + ').reduce((sum, term) => {
    const value = /^\d+u$/.test(term) ? parseInt(term, 10) : counters.get(term);
    if (value === undefined) throw new SyntaxError(`This bound cannot be unrolled: ${bound}`);
    return sum + value;
  }, 0);
}

function expand(source: string, counters: Counters): string {
  return source.replace(
    MARKED_LOOP,
    (_loop, _indent, name: string, from: string, to: string, body: string) => {
      const copies = [];
      for (let i = evaluate(from, counters); i < evaluate(to, counters); i++) {
        copies.push(`{ const ${name} = ${i}u;\n${expand(body, new Map(counters).set(name, i))}}`);
      }
      return copies.join('\n');
    },
  );
}

/**
 * Replaces each `for (var i = 0u; i < 20u; i++) { // unroll` by copies of its body in which i is a constant.
 * WGSL has no such attribute, and an array stays in registers only if all its indices are constants.
 * A bound is a sum of literals and of the counters of the marked loops around it.
 */
export function unroll(source: string): string {
  const unrolled = expand(source, new Map());
  const missed = /^.*\/\/ unroll$/m.exec(unrolled);
  if (missed) throw new SyntaxError(`This loop cannot be unrolled: ${missed[0].trim()}`);
  return unrolled;
}
