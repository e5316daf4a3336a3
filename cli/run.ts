import { appendFile, open, writeFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { InputError } from '../sim/base/input-error.ts';
import { parseRequirement } from '../sim/features/conditions/requirement.ts';
import type { Changes } from '../sim/scenarios/changes.ts';
import { prepare, type Prepared } from '../sim/scenarios/prepare.ts';
import { runCommand, setFlags } from '../sim/scenarios/shell.ts';
import { recordPcap } from '../sim/run/recording.ts';
import type { Result } from '../sim/run/result.ts';
import { limitHeapGrowth } from './heap.ts';
import { fileAt, isSameFile, openWithProgress, orExplain, pathBeside } from './files.ts';
import { jsonOption, repeated, schemesOption, seedOption, setOption } from './options.ts';
import { EXIT, print, printError, printJson, progress } from './output.ts';
import { pluginFiles, pluginOption } from './plugin.ts';
import { report } from './report.ts';
import { runOnThreads } from './run/on-threads.ts';
import { sourceOf } from './source.ts';

interface Options extends Changes {
  pcap?: string;
  report?: string;
  plugin?: string[];
  require?: string[];
  json?: boolean;
}

/** The command as it was given, without the flags that only check or write the result. */
function commandOf(operands: string[], { schemes, set = {}, seed, plugin = [] }: Options): string {
  const flags = [
    ...(schemes ? ['--schemes', schemes.join()] : []),
    ...setFlags(set),
    ...(seed === undefined ? [] : ['--seed', String(seed)]),
    ...plugin.flatMap((path) => ['--plugin', path]),
  ];
  const looksLikeFlag = operands.some((operand) => operand.startsWith('-'));
  return runCommand(looksLikeFlag ? [...flags, '--', ...operands] : [...operands, ...flags]);
}

/** A path that cannot be written is refused before the run, and a file that is there stays whole until it ends. */
async function reportWriter(path: string, prepared: Prepared, files: File[], command: string) {
  const { inputFile, reportOf } = await import('../sim/features/report/report.ts');
  const { toHtml } = await import('../sim/features/report/html.ts');
  await orExplain(path, () => appendFile(path, ''));
  const inputs = await Promise.all(files.map(inputFile));
  return (result: Result) =>
    orExplain(path, () => writeFile(path, toHtml(reportOf(prepared, result, inputs, command))));
}

async function run(what: string, more: string[], options: Options): Promise<void> {
  limitHeapGrowth();
  // Node 20 has relaxed SIMD only behind this flag. The core's faster build needs it.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
  const { pcap, report: reportPath, json } = options;
  if (pcap !== undefined && options.set?.crypto === 'modelled')
    throw new InputError('--pcap: a modelled run has no bytes to write');
  const inputs = new Map<string, File>();
  for (const path of pluginFiles()) inputs.set(path, await fileAt(relative('.', path)));
  async function openInput(path: string) {
    inputs.set(path, await fileAt(path));
    return openWithProgress(inputs.get(path)!);
  }
  const set = { ...options.set, ...(pcap !== undefined && { crypto: 'real' }) };
  const source = await sourceOf(what, more, openInput);
  const prepared = await prepare(source, { ...options, set }, (name) =>
    openInput(pathBeside('file' in source ? source.file.name : what, name, Object.values(set))),
  );
  const { setup } = prepared;
  for (const [flag, output] of Object.entries({ pcap, report: reportPath })) {
    if (output !== undefined && [...inputs.keys()].some((path) => isSameFile(path, output)))
      throw new InputError(`--${flag}: ${output} is an input of this run; choose another name`);
  }
  if (pcap !== undefined && reportPath !== undefined && resolve(pcap) === resolve(reportPath))
    throw new InputError(`--report: ${reportPath} is also the name of the capture; choose another name`);
  const recording = pcap === undefined ? undefined : recordPcap(setup);
  const frames: Uint8Array[][] = [];
  const running = runOnThreads(prepared, { observe: recording?.observe }, () => {
    if (recording) frames.push(recording.drain());
  });
  const requirements = (options.require ?? []).map((condition) =>
    parseRequirement(condition, running.run.result()),
  );

  const saveReport =
    reportPath === undefined
      ? undefined
      : await reportWriter(
          reportPath,
          prepared,
          [...inputs.values()],
          commandOf([what, ...more], { ...options, set }),
        );
  const out = pcap === undefined ? undefined : await orExplain(pcap, () => open(pcap, 'w'));
  const showProgress = progress('Running');
  await running.finish(async (share) => {
    showProgress(share);
    if (out) await orExplain(pcap!, () => out.appendFile(Buffer.concat(frames.splice(0).flat())));
  });
  if (out) await orExplain(pcap!, () => out.close());

  const result = running.run.result();
  await saveReport?.(result);
  if (json) printJson(result);
  else print(...report(result));
  for (const breach of requirements.flatMap((breaches) => breaches(result.lanes))) {
    printError(breach);
    process.exitCode = EXIT.checkFailed;
  }
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario once')
    .argument('<preset|file>', 'a preset from "sigscope list", a scenario, or any file that inspect reads')
    .argument('[files...]', 'files that go with it, such as the SCL file of a capture, or a device profile')
    .addOption(schemesOption())
    .addOption(setOption('change a parameter, such as deadlineMs=3 or ra.poolTokens=4096'))
    .addOption(seedOption())
    .option(
      '--pcap <out>',
      'write the frames sent, with real cryptography; with several schemes, each gets a VLAN',
    )
    .option('--report <out>', 'write a report to hand over, as one HTML file that prints on A4')
    .option(
      '--require <condition>',
      'exit with 1 unless this holds, such as "worst<=3ms" or "lomos:outcomes.late=0"; may be repeated',
      repeated,
    )
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(run);
}
