import type { Command } from 'commander';
import { attack, type AttackResult } from '../sim/index.ts';
import { jsonOption, schemesOption, seedOption } from './options.ts';
import { print, printJson, table } from './output.ts';

type Trial = AttackResult['trials'][number];

const DIGITS_SHOWN = 32;

const shortened = (hex: string) =>
  hex.length > DIGITS_SHOWN ? `${hex.slice(0, DIGITS_SHOWN)}… (${Math.ceil(hex.length / 2)} bytes)` : hex;

const stepLines = ({ scheme, setting, steps }: Trial) => [
  '',
  `${scheme}, ${setting}`,
  ...steps.flatMap(({ from, to, title, text, values = {} }, i) => [
    `  ${i + 1}. ${to ? `${from} → ${to}` : from}: ${title}`,
    `     ${text}`,
    ...Object.entries(values).map(([name, hex]) => `       ${name} = ${shortened(hex)}`),
  ]),
];

function outcome({ steps, forged, check, missedDeadlines: missed }: Trial): string {
  const { title } = steps.at(-1)!;
  if (missed)
    return `${title}: ${missed.withFlood} of ${missed.expected} miss, and ${missed.withoutFlood} without the flood`;
  return forged ? title : `${title} by the ${check} check`;
}

/** Lists the steps of one trial without the defence and of one with it, followed by a table of all trials. */
function report({ name, summary, defence, seed, trials }: AttackResult): string[] {
  const examples = [false, true].flatMap(
    (wanted) => trials.find(({ defended }) => defended === wanted) ?? [],
  );
  const rows = trials.map((trial) => [
    trial.scheme,
    trial.defended ? 'on' : 'off',
    trial.forged ? 'yes' : 'no',
    trial.setting,
    outcome(trial),
  ]);
  return [
    `${name}. ${summary}`,
    `Defence: ${defence}. Keys are made from seed ${seed}.`,
    ...examples.flatMap(stepLines),
    '',
    ...table([['scheme', 'defence', 'forged', 'setting', 'verdict'], ...rows], 5),
  ];
}

export function addAttack(program: Command): void {
  program
    .command('attack')
    .description('stage a textbook attack on seeded keys, with its defence off and on')
    .argument('<id>', 'an attack from "sigscope list"')
    .addOption(schemesOption('only these of the schemes that it is tried on, such as ra,lomos'))
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(
      async (id: string, { json, ...options }: { json?: boolean; seed?: number; schemes?: string[] }) => {
        const result = await attack(id, options);
        if (json) printJson(result);
        else print(...report(result));
      },
    );
}
