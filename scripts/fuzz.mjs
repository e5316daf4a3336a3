// node scripts/fuzz.mjs [simd128|fma] [libFuzzer's options, or an input to replay]
// Fuzzes the C verifiers natively. The corpus and any failing input are kept in $FUZZ_DIR, or .cache/fuzz.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BUILDS, coreArguments, coreFolder } from './build-wasm.sources.mjs';
import { stop } from './process.mjs';

const SANITIZE = ['-fsanitize=fuzzer,address,undefined,float-cast-overflow', '-fno-sanitize-recover=all'];
/** Tracing every comparison of limbs would take most of the time, and guides nothing past a hash. */
const COVERAGE = ['-fno-sanitize-coverage=trace-cmp'];

const args = process.argv.slice(2);
const build = Object.entries(BUILDS).find(([name]) => name === args[0])?.[1];
const { kernel } = build ?? BUILDS.fma;
const options = args.slice(build ? 1 : 0);

const folder = resolve(process.env.FUZZ_DIR ?? '.cache/fuzz');
const [program, corpus] = [join(folder, kernel), join(folder, 'corpus')];
mkdirSync(corpus, { recursive: true });

const targets = join(coreFolder, '../tests/long/fuzz');
const sources = readdirSync(targets).flatMap((name) => (name.endsWith('.c') ? join(targets, name) : []));
const flags = ['-O1', '-gline-tables-only', ...SANITIZE, ...COVERAGE, ...coreArguments(kernel)];
const compiled = spawnSync('clang', [...flags, ...sources, '-lm', '-o', program], {
  cwd: coreFolder,
  stdio: 'inherit',
});
if (compiled.status !== 0) stop('The fuzzer was not built. It needs clang and, on Debian, libclang-rt-dev.');

const replaying = options.some((option) => !option.startsWith('-'));
const usual = ['-timeout=25', '-max_total_time=600', `-artifact_prefix=${folder}/`];
const fuzzing = [corpus, ...usual, ...options, '--begin'];
process.exitCode = spawnSync(program, replaying ? options : fuzzing, { stdio: 'inherit' }).status ?? 1;
