// How long a plug-in may take. It is set in the environment, which worker threads and Slurm tasks inherit.
import { InputError } from '../../sim/base/input-error.ts';

const VARIABLE = 'SIGSCOPE_PLUGIN_TIMEOUT_S';
const USUAL_S = 10;
const LONGEST_S = 86_400;

/** The limit on loading a plug-in, and on each call of one of its functions. */
export function timeLimit(): { ms: number; inWords: string } {
  const seconds = Number(process.env[VARIABLE] ?? USUAL_S);
  if (!(seconds > 0 && seconds <= LONGEST_S))
    throw new InputError(`${VARIABLE}: it must be a number of seconds above 0, and at most ${LONGEST_S}`);
  return {
    ms: Math.ceil(1000 * seconds),
    inWords: `within ${seconds} s; set ${VARIABLE} to allow it longer`,
  };
}
