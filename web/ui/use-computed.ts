import { useEffect, useMemo, useState, type DependencyList } from 'react';
import { messageOf } from '../../sim/base/message-of.ts';

type Compute<T> = (signal: AbortSignal) => Promise<T>;

/**
 * Computes a value while the component is shown, and again whenever one of `deps` changes. The previous value stays
 * until the next one is ready. Without a `task` nothing runs.
 */
export function useComputed<T>(task: Compute<T> | undefined, deps: DependencyList) {
  // eslint-disable-next-line react-hooks/exhaustive-deps, react-hooks/use-memo -- The caller lists them.
  const compute = useMemo(() => task, deps);
  const [latest, setLatest] = useState<{ of?: Compute<T>; value?: T; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    function settle(outcome: { value?: T; error?: string }): void {
      if (!controller.signal.aborted) setLatest({ of: compute, ...outcome });
      // If one of several calls has failed, this cancels the others.
      controller.abort();
    }
    compute?.(controller.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [compute]);
  const settled = latest.of === compute;
  return { value: latest.value, error: settled ? latest.error : undefined, busy: !!compute && !settled };
}
