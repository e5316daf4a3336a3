// The views, addressed by the URL's hash: #view, or #view/detail.
export const VIEWS = [
  { id: 'lab', name: 'Lab' },
  { id: 'bench', name: 'Bench' },
] as const;
type View = (typeof VIEWS)[number]['id'];

const parts = () => location.hash.slice(1).split('/');

export const currentView = (): View => VIEWS.find(({ id }) => id === parts()[0])?.id ?? 'lab';

export const viewDetail = (): string | undefined => parts()[1];

export function showView(view: View): void {
  if (view !== currentView()) location.hash = view;
}

export function onViewChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}
