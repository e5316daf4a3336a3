import type { Command } from 'commander';
import { SCHEMES } from '../sim/auth/registry.ts';
import { plural } from '../sim/base/wording.ts';
import { checkScheme, type CheckResult } from '../sim/features/conformance/index.ts';
import { jsonOption, setOption } from './options.ts';
import { EXIT, print, printJson } from './output.ts';
import { loadPlugins, pluginOption } from './plugin.ts';

interface Options {
  plugin?: string[];
  set?: object;
  json?: boolean;
}

const describe = ({ scheme, check, passed, fault }: CheckResult) =>
  passed ? [`ok      ${scheme}: ${check}`] : [`FAILED  ${scheme}: ${check}`, `        ${fault!}`];

async function check(names: string[], { plugin = [], set, json }: Options): Promise<void> {
  const isFile = (name: string) => /[./\\]/.test(name);
  const plugins = await loadPlugins([...plugin, ...names.filter(isFile)]);
  const named = new Set([
    ...names.filter((name) => !isFile(name)),
    ...plugins.map(({ scheme }) => scheme.id),
  ]);
  const checks: CheckResult[] = [];
  for (const id of named.size > 0 ? named : SCHEMES.map((scheme) => scheme.id)) {
    const results = await checkScheme(id, set);
    checks.push(...results);
    if (!json) print(...results.flatMap(describe));
  }
  const passed = checks.filter((result) => result.passed).length;
  if (json) printJson({ version: 1, checks });
  else print(`${passed} of ${plural(checks.length, 'check')} passed.`);
  if (passed < checks.length) process.exitCode = EXIT.checkFailed;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('run the conformance suite on schemes; exit with 1 unless every check passes')
    .argument('[scheme|file...]', 'ids or plug-ins (default: the plug-ins given, or else every scheme)')
    .addOption(setOption('change one of the scheme’s parameters'))
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(check);
}
