import type { Command } from 'commander';
import { SAMPLE_STREAM } from '../sim/auth/layer/sample-stream.ts';
import { schemeById, SCHEMES } from '../sim/auth/registry.ts';
import { plural } from '../sim/base/wording.ts';
import { PASSING_PROVES_NOTHING } from '../sim/features/conformance/caveat.ts';
import { FORGERY_CHECK } from '../sim/features/conformance/forgeries.ts';
import { checkScheme, type CheckResult } from '../sim/features/conformance/index.ts';
import { jsonOption, setOption } from './options.ts';
import { EXIT, print, printJson } from './output.ts';
import { loadPlugins, pluginOption } from './plugin.ts';

interface Options {
  plugin?: string[];
  set?: object;
  json?: boolean;
}

/** `known` is set on the forgery of a scheme that is marked broken, unless the user asked about that scheme. */
type Reported = CheckResult & { known?: true };

const describe = ({ scheme, check, passed, fault, known }: Reported) =>
  passed
    ? [`ok      ${scheme}: ${check}`]
    : [`${known ? 'known ' : 'FAILED'}  ${scheme}: ${check}`, `        ${fault!}`];

function withKnown(result: CheckResult, set = {}): Reported {
  if (result.passed || result.check !== FORGERY_CHECK) return result;
  const scheme = schemeById(result.scheme);
  return scheme.traits(scheme.params.parse(set), SAMPLE_STREAM).broken ? { ...result, known: true } : result;
}

async function check(names: string[], { plugin = [], set, json }: Options): Promise<void> {
  const isFile = (name: string) => /[./\\]/.test(name);
  const plugins = await loadPlugins([...plugin, ...names.filter(isFile)]);
  const named = new Set([
    ...names.filter((name) => !isFile(name)),
    ...plugins.map(({ scheme }) => scheme.id),
  ]);
  const checks: Reported[] = [];
  for (const id of named.size > 0 ? named : SCHEMES.map((scheme) => scheme.id)) {
    const results = (await checkScheme(id, set)).map((one) => (named.size > 0 ? one : withKnown(one, set)));
    checks.push(...results);
    if (!json) print(...results.flatMap(describe));
  }
  const passed = checks.filter((result) => result.passed).length;
  const known = checks.filter((result) => result.known).length;
  if (json) printJson({ version: 1, checks, note: PASSING_PROVES_NOTHING });
  else {
    const forged = known > 0 ? ` The suite forged ${plural(known, 'scheme')} already marked broken.` : '';
    print(PASSING_PROVES_NOTHING, `${passed} of ${plural(checks.length, 'check')} passed.${forged}`);
  }
  if (passed + known < checks.length) process.exitCode = EXIT.checkFailed;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('test schemes and try generic forgeries on them; exit with 1 if a check fails')
    .argument('[scheme|file...]', 'ids or plug-ins (default: the plug-ins given, or else every scheme)')
    .addOption(setOption('change one of the scheme’s parameters'))
    .addOption(pluginOption())
    .addOption(jsonOption())
    .action(check);
}
