// Links to a view's pages, which are at #view/ID. The list is for a sidebar, and the menu replaces it where
// there is none.
import './styles/contents.css';
import { addressOf, go, lastParams } from '../platform/router.ts';

interface Props {
  view: string;
  pages: readonly { id: string; name: string; note?: string }[];
  current: string;
}

export const ContentsList = ({ view, pages, current }: Props) => (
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
);

export const ContentsMenu = ({ view, pages, current, label }: Props & { label: string }) => (
  <select
    className="contents-menu"
    aria-label={label}
    value={current}
    onChange={({ target }) => go(view, target.value, lastParams(view, target.value))}
  >
    {pages.map(({ id, name }) => (
      <option key={id} value={id}>
        {name}
      </option>
    ))}
  </select>
);
