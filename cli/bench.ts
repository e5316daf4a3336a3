import { access, constants, writeFile } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../sim/base/input-error.ts';
import { SUITES, type BenchOptions, type BenchResult } from '../sim/features/bench/index.ts';
import { calibratedProfile } from '../sim/features/bench/calibration.ts';
import { compare } from '../sim/features/bench/compare.ts';
import { benchCsv } from '../sim/features/bench/csv.ts';
import { savedResult } from '../sim/features/bench/result.ts';
import { benchInBrowser } from './bench/browser.ts';
import { benchInNode, type PeerPaths } from './bench/node.ts';
import { comparisonReport, report } from './bench/report.ts';
import { isSameFile, openPath, orExplain } from './files.ts';
import { commaList, jsonOption, schemesOption } from './options.ts';
import { EXIT, jsonText, print, printError, printJson } from './output.ts';
import { pluginFiles, pluginOption } from './plugin.ts';
import { varyOption } from './sweep/vary.ts';

interface Flags extends BenchOptions, PeerPaths {
  browser: boolean;
  plugin?: string[];
  open?: string;
  compare?: string;
  out?: string;
  csv?: string;
  profile?: string;
  json?: boolean;
}

const WRITERS = {
  out: jsonText,
  csv: benchCsv,
  profile: (result: BenchResult) => jsonText(calibratedProfile(result)),
};

const saved = async (path: string) => savedResult(await openPath(path));

/** If the benchmark fails, this prints the reason and returns undefined. */
async function measure(flags: Flags): Promise<BenchResult | undefined> {
  const { quick, schemes, vary, cases, browser, plugin, profile, peer, ns3 } = flags;
  const options = {
    suite: flags.suite ?? (profile && 'schemes') ?? (cases && 'sim'),
    quick,
    schemes,
    vary,
    cases,
  };
  if (profile !== undefined && options.suite !== 'schemes')
    throw new InputError('--profile: calibration needs the suite "schemes"');
  if (peer !== undefined && (browser || options.suite !== 'sim'))
    throw new InputError('--peer: another build is timed with --suite sim --no-browser');
  if (ns3 !== undefined && (browser || options.suite !== 'sim'))
    throw new InputError('--ns3: ns-3 is timed with --suite sim --no-browser');
  if (plugin && browser) throw new InputError('--plugin: a plug-in runs in Node, so add --no-browser');
  try {
    return await (browser ? benchInBrowser(options) : benchInNode(options, flags));
  } catch (error) {
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    printError(`sigscope: the benchmark failed: ${error.message.split('\n')[0]!}`);
    process.exitCode = EXIT.checkFailed;
    return undefined;
  }
}

async function bench(flags: Flags): Promise<void> {
  const outputs = (Object.keys(WRITERS) as (keyof typeof WRITERS)[]).flatMap((flag) => {
    const path = flags[flag];
    return path === undefined ? [] : { flag, path };
  });
  for (const [i, { flag, path }] of outputs.entries()) {
    const earlier = outputs.slice(0, i).map((other) => other.path);
    const others = [flags.open, flags.compare, ...pluginFiles(), ...earlier];
    if (
      others.some(
        (other) => other !== undefined && (resolve(other) === resolve(path) || isSameFile(other, path)),
      )
    )
      throw new InputError(`--${flag}: ${path} is already another option’s file`);
    await orExplain(`--${flag} ${path}`, () => access(`${dirname(path)}${sep}`, constants.W_OK));
  }
  const old = flags.compare === undefined ? undefined : await saved(flags.compare);
  const result = await (flags.open === undefined ? measure(flags) : saved(flags.open));
  if (!result) return;
  const { notice } = result.environment;
  if (notice !== undefined) printError(`sigscope: ${notice}`);
  const comparison = old && compare(old, result);
  try {
    if (flags.json) printJson({ ...result, comparison });
    else print(...(comparison ? comparisonReport(comparison) : report(result)));
  } finally {
    // The measurements are saved even if standard output is full.
    for (const { flag, path } of outputs) await orExplain(path, () => writeFile(path, WRITERS[flag](result)));
  }
}

export function addBench(program: Command): void {
  const command = program
    .command('bench')
    .description('time the cryptography, the simulator and the page in headless Chromium')
    .option('--suite <id>', `${SUITES.map(({ id }) => id).join(', ')}; all of them if left out`)
    .addOption(schemesOption('time only these schemes'))
    .addOption(varyOption('modulusBits=1024,2048 or lomos.bits=8..64:4'))
    .option(
      '--cases <a,b>',
      'time only these cases of the suite "sim", such as adhoc.run or highway500',
      commaList,
    )
    .option('--quick', 'take fewer samples')
    .option('--no-browser', 'run in Node instead, with WebGPU from the npm package "webgpu"')
    .option('--peer <folder>', 'time the simulator beside another build of Sigscope')
    .option('--ns3 <program>', 'time v2v-line beside a build of tests/ns3/v2v-line.cc')
    .addOption(pluginOption());
  const measuring = command.options.map((option) => option.attributeName());
  command
    .addOption(
      command.createOption('--open <file>', 'read a saved result, and time nothing').conflicts(measuring),
    )
    .option('--compare <old.json>', 'flag what has changed beyond the noise since a saved result')
    .option('--out <file.json>', 'save the result')
    .option('--csv <file.csv>', 'save the cases as a table')
    .option('--profile <file.json>', 'save a device profile of this machine, from the suite "schemes"')
    .addOption(jsonOption())
    .action(bench);
}
