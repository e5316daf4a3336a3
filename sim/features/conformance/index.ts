// The conformance suite: what every scheme must do, whether built in or plugged in.
import { loadCore } from '../../../wasm/index.ts';
import { schemeById } from '../../auth/registry.ts';
import { messageOf } from '../../base/message-of.ts';
import { validate } from '../../base/validate.ts';
import { forgeryChecks } from './forgeries.ts';
import { honestChecks, transcriptChecks } from './honest.ts';
import { pathChecks } from './paths.ts';
import type { ConformanceChecks } from './subject.ts';
import { tamperingChecks } from './tampering.ts';

export interface CheckResult {
  scheme: string;
  check: string;
  passed: boolean;
  /** What went wrong; null if nothing did. */
  fault: string | null;
}

/** `set` holds the scheme's parameters. */
export async function checksOf(id: string, set: object = {}): Promise<ConformanceChecks> {
  const scheme = schemeById(id);
  const subject = { core: await loadCore(), scheme, params: validate(scheme.params, set) };
  await scheme.load?.(subject.params);
  return {
    ...honestChecks(subject),
    ...(scheme.own === 'plug-in' && {
      'it passes the trial that comes before a modelled run': () => scheme.selfTest?.(subject.params),
    }),
    ...(scheme.capabilities.proves !== 'nothing' && {
      ...tamperingChecks(subject),
      ...forgeryChecks(subject),
    }),
    ...(scheme.transcript && transcriptChecks(subject)),
    ...pathChecks(subject),
  };
}

/** Is told of each check as it starts. The first is number 1. */
export type OnCheck = (number: number, of: number) => void;

export async function checkScheme(scheme: string, set?: object, onCheck?: OnCheck): Promise<CheckResult[]> {
  return Object.entries(await checksOf(scheme, set)).map(([check, run], i, all) => {
    onCheck?.(i + 1, all.length);
    try {
      run();
      return { scheme, check, passed: true, fault: null };
    } catch (error) {
      return { scheme, check, passed: false, fault: messageOf(error) };
    }
  });
}
