// Links to a view's pages, which are at #view/ID. The list is for a sidebar, and the menu replaces it where
// there is none.
import './styles/contents.css';
import type { ReactNode } from 'react';
import { addressOf, go, lastParams } from '../platform/router.ts';
import { useOneScreen } from './modes.ts';
import { Options } from './fields.tsx';

interface Props {
  view: string;
  pages: readonly { id: string; name: string; note?: string }[];
  current: string;
}

/** The `children` follow the list. */
export function ContentsSidebar({
  view,
  pages,
  current,
  title,
  children,
}: Props & { title: string; children?: ReactNode }) {
  if (useOneScreen()) return null;
  return (
    <aside className={`sidebar ${view}-list`} aria-label={title}>
      <h2>{title}</h2>
      <ul className="contents">
        {pages.map(({ id, name, note }) => (
          <li key={id}>
            <a
              href={addressOf(view, id, lastParams(view, id))}
              aria-current={id === current ? 'page' : undefined}
            >
              {name}
              <small>{note}</small>
            </a>
          </li>
        ))}
      </ul>
      {children}
    </aside>
  );
}

export const ContentsMenu = ({ view, pages, current, label }: Props & { label: string }) => (
  <select
    className="contents-menu"
    aria-label={label}
    value={current}
    onChange={({ target }) => go(view, target.value, lastParams(view, target.value))}
  >
    <Options of={pages} />
  </select>
);
