// The page's views. Everything but the Lab is loaded when it is first shown.
import { useMemo, type ComponentType } from 'react';
import type { z } from 'zod';
import { go, parseAddress, type PageAddress } from './platform/router.ts';
import type { LabStore } from './state/store.ts';
import { onDemand } from './ui/on-demand.tsx';
import { ErrorMessage } from './ui/ErrorMessage.tsx';

/** What the main file of each view exports. */
interface ViewModule<Address> {
  addressSchema: z.ZodType<Address>;
  default: ComponentType<{ lab: LabStore; address: Address }>;
}

function lazyView<Address>(name: string, load: () => Promise<ViewModule<Address>>) {
  const Screen = onDemand(async () => {
    const { addressSchema, default: View } = await load();
    return function Screen({ lab, place }: { lab: LabStore; place: PageAddress }) {
      const { address, error, usable } = useMemo(() => parseAddress(addressSchema, place), [place]);
      const dismiss = () => go(place.view, usable.detail, usable.params, 'replace');
      return (
        <>
          <View {...{ lab, address }} />
          {error && (
            <ErrorMessage floating remedies={[{ label: 'Dismiss', act: dismiss }]}>
              {error}
            </ErrorMessage>
          )}
        </>
      );
    };
  });
  return { id: name.toLowerCase(), name, Screen };
}

export const VIEWS = [
  { id: 'lab', name: 'Lab', Screen: undefined },
  lazyView('Inside', () => import('./views/inside/Inside.tsx')),
  lazyView('Attacks', () => import('./views/attacks/Attacks.tsx')),
  lazyView('Explore', () => import('./views/explore/Explore.tsx')),
  lazyView('Bench', () => import('./views/bench/Bench.tsx')),
  lazyView('Papers', () => import('./views/papers/Papers.tsx')),
  lazyView('Lessons', () => import('./views/lessons/Lessons.tsx')),
];

export const LessonBar = onDemand(async () => (await import('./views/lessons/LessonBar.tsx')).LessonBar);
export const EditorDialog = onDemand(
  async () => (await import('./views/editor/EditorDialog.tsx')).EditorDialog,
);
export const ShareDialog = onDemand(
  async () => (await import('./views/lab/share/ShareDialog.tsx')).ShareDialog,
);
