import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratch } from './scratch.ts';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const importing = (...paths) => paths.map((path) => `import '${path}';\n`).join('');

function cruise(files) {
  const cwd = scratch({
    'package.json': JSON.stringify({ dependencies: { runtime: '1' }, devDependencies: { tool: '1' } }),
    ...Object.fromEntries(['runtime', 'tool', 'stray'].map((name) => [`node_modules/${name}/index.js`, ''])),
    ...files,
  });
  const command = inProject('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
  const args = ['--config', inProject('.dependency-cruiser.js'), '--output-type', 'json'];
  const sources = Object.keys(files).filter((name) => name.endsWith('.ts'));
  const { stdout } = spawnSync(process.execPath, [command, ...args, ...sources], { cwd, encoding: 'utf8' });
  return JSON.parse(stdout)
    .summary.violations.map(({ rule, from }) => `${rule.severity} ${rule.name} ${from}`)
    .sort();
}

const LAWFUL = {
  'web/a.ts': importing('./views/lab/a.ts', './views/bench/a.ts'),
  'web/views/lab/a.ts': importing('./b.ts', '../../ui/a.ts'),
  'web/views/lab/b.ts': '',
  'web/views/bench/a.ts': '',
  'web/ui/a.ts': importing('../state/a.ts'),
  'web/state/a.ts': importing('../platform/a.ts'),
  'web/platform/a.ts': importing('tool'),
  'cli/a.ts': importing('../sim/index.ts', '../package.json', 'node:fs', 'runtime'),
  'sim/index.ts': importing('./features/a.ts'),
  'sim/features/a.ts': importing('../scenarios/a.ts'),
  'sim/scenarios/a.ts': importing('../kinds/adhoc/a.ts'),
  'sim/kinds/adhoc/a.ts': importing('../wireless/a.ts', '../../run/a.ts'),
  'sim/kinds/wireless/a.ts': '',
  'sim/run/a.ts': importing('../formats/a.ts', '../auth/a.ts'),
  'sim/formats/a.ts': importing('../net/a.ts'),
  'sim/net/a.ts': importing('../engine/a.ts'),
  'sim/auth/a.ts': importing('../../wasm/a.ts', '../../shaders/a.ts', 'runtime'),
  'sim/engine/a.ts': '',
  'shaders/a.ts': '',
  'wasm/a.ts': importing('./core.wasm?inline'),
  'wasm/core.wasm': '',
};

test('imports that point down the layers pass', () => {
  expect(cruise(LAWFUL)).toEqual([]);
});

test('each kind of forbidden import is an error', () => {
  const faults = [
    ['layers', 'sim/engine/up.ts', importing('../auth/a.ts')],
    ['layers', 'sim/engine/type.ts', "import type { A } from '../net/a.ts';"],
    ['layers', 'sim/net/across.ts', importing('../auth/a.ts')],
    ['layers', 'sim/auth/across.ts', importing('../net/a.ts')],
    ['layers', 'sim/features/entry.ts', importing('../index.ts')],
    ['layers', 'shaders/across.ts', importing('../wasm/a.ts')],
    ['layers', 'wasm/up.ts', importing('../sim/engine/a.ts')],
    ['layers', 'sim/run/up.ts', importing('../kinds/adhoc/a.ts')],
    ['layers', 'web/ui/up.ts', importing('../views/lab/a.ts')],
    ['page-without-command', 'web/across.ts', importing('../cli/a.ts')],
    ['compute-in-workers', 'web/ui/compute.ts', importing('../../sim/index.ts')],
    ['separate-views', 'web/views/bench/across.ts', importing('../lab/a.ts')],
    ['separate-kinds', 'sim/kinds/bgpsec/across.ts', importing('../adhoc/a.ts')],
    ['known-layer', 'sim/misc/a.ts', importing('./b.ts')],
    ['no-cycles', 'sim/net/egg.ts', importing('./hen.ts')],
    ['resolvable', 'web/typo.ts', importing('./absent.ts')],
    ['declared-package', 'web/stray.ts', importing('stray')],
    ['runtime-package', 'sim/formats/tool.ts', importing('tool')],
    ['no-node-in-browser', 'wasm/node.ts', importing('node:fs')],
  ];
  const files = Object.fromEntries(faults.map(([, name, text]) => [name, text]));
  expect(
    cruise({ ...LAWFUL, ...files, 'sim/net/hen.ts': importing('./egg.ts'), 'sim/misc/b.ts': '' }),
  ).toEqual(faults.map(([rule, name]) => `error ${rule} ${name}`).sort());
});
