import type { Command } from 'commander';
import { plural } from '../sim/base/wording.ts';
import { verify, type Verification } from '../sim/index.ts';
import { fileAt } from './files.ts';
import { jsonOption } from './options.ts';
import { EXIT, print, printJson, table } from './output.ts';
import { pluginOption } from './plugin.ts';

function describe({ verdicts, checks, unexpected, signedAgain }: Verification): string[] {
  const mismatches = new Set(unexpected);
  const rows = verdicts.map((verdict, i) => [
    `item ${i}`,
    verdict === 'accept' ? verdict : `${verdict} (${checks[i]!})`,
    mismatches.has(i) ? 'not as expected' : '',
  ]);
  const lines = [
    ...table(rows, 3),
    `${verdicts.length - unexpected.length} of ${plural(verdicts.length, 'verdict')} as expected.`,
  ];
  if (!signedAgain) return lines;
  const { same, different } = signedAgain;
  return [
    ...lines,
    `Signing again reproduces ${same.length} of ${plural(same.length + different.length, 'accepted item')}.`,
  ];
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('judge each item of a transcript; exit with 1 unless each gets the verdict that it expects')
    .argument('<file>')
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(async (path: string, { json }: { json?: boolean }) => {
      const verification = await verify(await fileAt(path));
      if (json) printJson(verification);
      else print(...describe(verification));
      if (verification.unexpected.length > 0 || verification.signedAgain?.different.length)
        process.exitCode = EXIT.checkFailed;
    });
}
