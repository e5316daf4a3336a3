import { open } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { InputError } from '../sim/base/input-error.ts';
import { parseRequirement } from '../sim/features/conditions/requirement.ts';
import type { Changes } from '../sim/scenarios/changes.ts';
import { prepare } from '../sim/scenarios/prepare.ts';
import { recordPcap } from '../sim/run/recording.ts';
import { Run } from '../sim/run/run.ts';
import { isSameFile, openPath, orExplain, pathBeside } from './files.ts';
import { jsonOption, repeated, schemesOption, seedOption, setOption } from './options.ts';
import { EXIT, print, printError, printJson, progress } from './output.ts';
import { pluginFiles, pluginOption } from './plugin.ts';
import { report } from './report.ts';
import { sourceOf } from './source.ts';

interface Options extends Changes {
  pcap?: string;
  require?: string[];
  json?: boolean;
}

async function run(what: string, more: string[], options: Options): Promise<void> {
  // A run makes much short-lived garbage. By default, V8 would let the heap grow to four times the live data.
  setFlagsFromString('--heap-growing-percent=30');
  const { pcap, json } = options;
  if (pcap !== undefined && options.set?.crypto === 'modelled')
    throw new InputError('--pcap: a modelled run has no bytes to write');
  const inputs = [what, ...more, ...pluginFiles()];
  const set = { ...options.set, ...(pcap !== undefined && { crypto: 'real' }) };
  const source = await sourceOf(what, more);
  const { setup } = await prepare(source, { ...options, set }, (name) => {
    inputs.push(pathBeside('file' in source ? source.file.name : what, name, Object.values(set)));
    return openPath(inputs.at(-1)!);
  });
  if (pcap !== undefined && inputs.some((path) => isSameFile(path, pcap)))
    throw new InputError(`--pcap: ${pcap} is an input of this run; choose another name`);
  const recording = pcap === undefined ? undefined : recordPcap(setup);
  const running = new Run(setup, { observe: recording?.observe });
  const requirements = (options.require ?? []).map((condition) =>
    parseRequirement(condition, running.result()),
  );

  const out = pcap === undefined ? undefined : await orExplain(pcap, () => open(pcap, 'w'));
  const showProgress = progress('Running');
  for (let shown = 0; running.advance();) {
    if (running.progress === shown) continue;
    showProgress((shown = running.progress));
    if (out && recording) await orExplain(pcap!, () => out.appendFile(Buffer.concat(recording.drain())));
  }
  if (out) await orExplain(pcap!, () => out.close());

  const result = running.result();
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
    .option(
      '--require <condition>',
      'exit with 1 unless this holds, such as "worst<=3ms" or "lomos:outcomes.late=0"; may be repeated',
      repeated,
    )
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(run);
}
