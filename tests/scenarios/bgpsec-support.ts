// Judges routes by the relationships alone, sharing no code with the routers.
import { fileOf } from '../formats/as-builders.ts';
import { openFile } from '../../sim/formats/open-file.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { Run } from '../../sim/run/run.ts';

/** Runs a file of relationships, and gives each lane's final AS paths, from the holder to the owner. */
export async function runGraph(text, set, observe) {
  const { setup } = await prepare({ file: await openFile(fileOf(text)) }, { set }, () => undefined);
  const run = new Run(setup, { observe });
  while (run.advance());
  const asn = (node) => Number(setup.plan.nodes[node].name.slice(3));
  const paths = run.lanes.map(({ state }) =>
    state.world.tables.map(({ chosen }) =>
      [...chosen].map(([node, { path }]) => [node, ...path.toReversed()].map(asn)),
    ),
  );
  return { result: run.result(), paths };
}

/** By "a b", whether the step from a to b goes up, across or down. */
export function stepsOf(text) {
  const steps = new Map();
  for (const [, a, b, relation] of text.matchAll(/^(\d+)\|(\d+)\|(-1|0)/gm))
    steps.set(`${a} ${b}`, relation === '0' ? 'a' : 'd').set(`${b} ${a}`, relation === '0' ? 'a' : 'u');
  return steps;
}

const shapeOf = (steps, path) =>
  path
    .slice(1)
    .map((to, i) => steps.get(`${path[i]} ${to}`) ?? '?')
    .join('');

export const isValleyFree = (steps, path) =>
  /^u*a?d*$/.test(shapeOf(steps, path)) && new Set(path).size === path.length;

/** The stable routes, by three searches: up from the owner, across one peering, and down. */
export function stableRoutes(steps, owner) {
  const paths = new Map([[owner, [owner]]]);
  for (const sort of ['d', 'a', 'u']) {
    const before = new Set(paths.keys());
    for (;;) {
      const [best] = [...steps]
        .filter(([, step]) => step === sort)
        .map(([pair]) => pair.split(' ').map(Number))
        .filter(([as, next]) => !paths.has(as) && (sort === 'a' ? before : paths).has(next))
        .map(([as, next]) => [as, ...paths.get(next)])
        .sort((a, b) => a.length - b.length || a[1] - b[1]);
      if (!best) break;
      paths.set(best[0], best);
    }
  }
  return [...paths.values()];
}
