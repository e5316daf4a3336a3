import { useEffect, useState, type ComponentType } from 'react';

/**
 * A component whose code is fetched when it is first shown. React's own `lazy` would keep the place empty for
 * at least 300 ms.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let loaded: { Component: ComponentType<Props> } | undefined;
  return function OnDemand(props: Props) {
    const [state, setState] = useState<typeof loaded | { error: unknown }>(loaded);
    useEffect(() => {
      if (state) return;
      load().then(
        (Component) => setState((loaded = { Component })),
        (error: unknown) => setState({ error }),
      );
    }, [state]);
    if (state && 'error' in state) throw state.error;
    return state && <state.Component {...props} />;
  };
}
