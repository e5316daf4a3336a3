import { useEffect, useState } from 'react';
import type { AttackTrial } from '../../../sim/auth/attacks/trial.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { lazyWorker } from '../../platform/workers/spawn.ts';
import type { AttackChoice } from '../../platform/links/attacks-address.ts';

const worker = lazyWorker();

/** Both sides of the switch are computed together, so that it answers at once. */
export function useTrial({ attack: { id }, scheme, seed, defended }: AttackChoice): {
  trial?: AttackTrial;
  error?: string;
} {
  const key = `${id}/${scheme}/${seed}`;
  const [answer, setAnswer] = useState<{ key: string; trials?: AttackTrial[]; error?: string }>();
  useEffect(() => {
    let wanted = true;
    const settle = (outcome: { trials?: AttackTrial[]; error?: string }) =>
      wanted && setAnswer({ key, ...outcome });
    worker()
      .library.attack(id, { seed, schemes: [scheme] })
      .then(settle, (error: unknown) => settle({ error: messageOf(error) }));
    return () => {
      wanted = false;
    };
  }, [key, id, scheme, seed]);
  if (answer?.key !== key) return {};
  return { trial: answer.trials?.find((trial) => trial.defended === defended), error: answer.error };
}
