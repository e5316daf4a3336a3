import type { ReactNode } from 'react';

/** Something that the user can do about an error, such as "Keep 30" or "Try again". */
export interface Remedy {
  label: string;
  act: () => unknown;
}

interface Props {
  id?: string;
  remedies?: Remedy[];
  /** Floats over the page, for an error that belongs to no control. */
  floating?: boolean;
  children: ReactNode;
}

export const ErrorMessage = ({ id, remedies = [], floating, children }: Props) => (
  <div className={floating ? 'error-message floating' : 'error-message'}>
    <p id={id} role="alert">
      {children}
    </p>
    {remedies.map(({ label, act }) => (
      <button key={label} type="button" onClick={() => void act()}>
        {label}
      </button>
    ))}
  </div>
);
