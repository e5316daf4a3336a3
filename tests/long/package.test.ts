// Installs the package in an empty folder, as a stranger would, and uses it there.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'sigscope-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Without what `npm run` and the test runner set.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([key]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV|VITEST)/.test(key),
  ),
);
const output = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;

const PROGRAM = `
import * as library from 'sigscope';
import { bench, InputError, list, run, type Plugin, type Result } from 'sigscope';

export const plugin: Plugin = ({ counted, sha256 }) => ({
  id: 'typed',
  signatureBytes: 32,
  publicKeyBytes: 32,
  securityBits: 0,
  open: (_, { base, pooled }) => pooled(base, { tokenWork: counted('token', () => sha256())(), poolTokens: 8 }),
});

const result: Result = await run('substation', { schemes: ['bgls'], set: { durationS: 0.05 } });
const onTime: number = result.lanes[0]!.outcomes.onTime;
// @ts-expect-error The types are real ones.
const wrong: string = result.lanes[0]!.sent;
const refused = await run('nothing').catch((error: unknown) => error instanceof InputError);
const timed: string[] = (await bench({ schemes: ['hmac'], quick: true })).cases.map(({ id }) => id);
console.log(JSON.stringify({ onTime, refused, timed, names: Object.keys(library), real: result.wireDigest !== null, presets: (await list()).presets.length }));
`;

const SOURCES = {
  async 'npm pack'() {
    const packed = await output(ROOT, 'npm', 'pack', '--silent', '--pack-destination', scratch);
    return join(scratch, packed.trim().split('\n').at(-1));
  },
  'a git URL': () => `git+${pathToFileURL(ROOT).href}`,
};

test.each(Object.keys(SOURCES))(
  'from %s, the command, the lab and the typed library work',
  async (source) => {
    const folder = join(scratch, source);
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    await output(
      folder,
      'npm',
      'install',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      await SOURCES[source](),
    );
    const sigscope = async (...args) =>
      JSON.parse(await output(folder, 'npx', '--no', 'sigscope', ...args, '--json'));

    const { lanes } = await sigscope('run', 'substation', '--set', 'durationS=0.2');
    expect(lanes[3]).toMatchObject({ scheme: 'lomos', deliveryRatio: 1 });
    // These need the examples and the browser's driver. Both sources get those from one package.json, and differ only in who builds.
    if (source === 'npm pack') {
      const { checks } = await sigscope('check', 'node_modules/sigscope/examples/cmma.mjs');
      expect(checks[0]).toMatchObject({ scheme: 'cmma', passed: true });
      const { cases } = await sigscope('bench', '--suite', 'schemes', '--schemes', 'hmac', '--quick');
      expect(Math.min(...cases.map(({ bestUs }) => bestUs))).toBeGreaterThan(0);
      expect(cases).not.toEqual([]);
    }

    const server = spawn(join(folder, 'node_modules/.bin/sigscope'), ['--port', '0'], { cwd: folder, env });
    try {
      const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
      expect(await (await fetch(url)).text()).toContain('<title>Sigscope');
      expect((await (await fetch(`${url}scenario.schema.json`)).json()).title).toBe('Sigscope scenario');
    } finally {
      server.kill();
    }

    writeFileSync(join(folder, 'program.ts'), PROGRAM);
    const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
    await output(
      folder,
      process.execPath,
      compiler,
      '--strict',
      // TypeScript's own declarations need no checking. The package's are still checked.
      '--skipDefaultLibCheck',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'program.ts',
    );
    const printed = JSON.parse(await output(folder, process.execPath, 'program.js'));
    expect(printed).toMatchObject({ refused: true, real: true });
    expect(printed.timed).toContain('hmac.verify');
    expect(printed.names.join(' ')).toBe(
      'InputError attack bench inspect list reproduce run sign sweep verify',
    );
    expect(printed.presets).toBeGreaterThan(10);
  },
);
