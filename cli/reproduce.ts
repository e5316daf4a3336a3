import type { Command } from 'commander';
import type { ReproduceOptions, Reproduction } from '../sim/features/papers/index.ts';
import { inWords, summaryOf, type Finding } from '../sim/features/papers/judge.ts';
import { jsonOption } from './options.ts';
import { EXIT, print, printJson, progress, table } from './output.ts';

function hereInWords({ here, unit }: Finding): string {
  return here ? [inWords(here.value, unit), ...here.backEnds].join(', by ') : '';
}

function report({ papers, claims }: Reproduction, measured: boolean): string[] {
  const columns = [
    'claim',
    'kind',
    'published',
    'ours',
    'tolerance',
    'verdict',
    measured ? 'measured here' : '',
  ];
  const tables = papers.flatMap(({ id, name, citation, errata }) => {
    const own = claims.filter(({ paper }) => paper === id);
    const rows = own.map((claim) => [
      claim.id,
      claim.kind,
      inWords(claim.published, claim.unit),
      inWords(claim.ours, claim.unit),
      claim.tolerance ?? '',
      claim.kind === 'input' ? '' : claim.verdict,
      hereInWords(claim),
    ]);
    const corrections = own.flatMap((claim) => (claim.erratum ? `${claim.id}: ${claim.erratum.reason}` : []));
    return [
      `${name} (${citation})`,
      ...table([columns, ...rows], columns.length),
      'Errata:',
      ...[...corrections, ...errata].map((erratum) => `  ${erratum}`),
      '',
    ];
  });
  return [...tables, `${summaryOf(claims)} Inputs are not counted.`];
}

export function addReproduce(program: Command): void {
  program
    .command('reproduce')
    .description('set the papers’ figures beside ours')
    .argument('[paper]', 'only this one: ra, haa, lazy-aggregate, lomos or ad-hoc')
    .option('--quick', 'leave out the claims whose runs take seconds')
    .option('--measure', 'also time the same comparisons on this machine')
    .addOption(jsonOption())
    .action(
      async (paper: string | undefined, flags: ReproduceOptions & { measure?: boolean; json?: boolean }) => {
        const { reproduce } = await import('../sim/features/papers/index.ts');
        const { quick, measure = false, json } = flags;
        const nowMs = measure ? () => performance.now() : undefined;
        const result = await reproduce({ paper, quick }, { nowMs, onProgress: progress('Reproducing') });
        if (json) printJson(result);
        else print(...report(result, measure));
        // A prediction may disagree with the paper, but a derived figure that disagrees fails the command.
        if (result.claims.some(({ kind, agrees }) => kind === 'derived' && !agrees))
          process.exitCode = EXIT.checkFailed;
      },
    );
}
