/** A marked loop, up to the brace that closes it at the same indentation. */
const MARKED_LOOP = /^( *)for \(var (\w+) = 0u; \2 < (\d+)u; \2\+\+\) \{ \/\/ unroll\n([^]*?)^\1\}$/gm;

/**
 * Replaces each `for (var i = 0u; i < 20u; i++) { // unroll` by copies of its body in which i is a constant.
 * WGSL has no such attribute, and an array stays in registers only if all its indices are constants.
 */
export function unroll(source: string): string {
  const unrolled = source.replace(
    MARKED_LOOP,
    (_loop, _indent, name: string, count: string, body: string) => {
      const inner = unroll(body);
      return Array.from({ length: Number(count) }, (_, i) => `{ const ${name} = ${i}u;\n${inner}}`).join(
        '\n',
      );
    },
  );
  const missed = /^.*\/\/ unroll$/m.exec(unrolled);
  if (missed) throw new SyntaxError(`This loop cannot be unrolled: ${missed[0].trim()}`);
  return unrolled;
}
