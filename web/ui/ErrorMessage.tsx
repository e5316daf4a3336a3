import type { ReactNode } from 'react';

/** Something that the user can do about an error, such as "Keep 30" or "Try again". */
export interface Remedy {
  label: string;
  act: () => unknown;
}

interface Props {
  id?: string;
  remedies?: Remedy[];
  /** Carries out a remedy, for an owner that needs to know how it ends. */
  onRemedy?: (remedy: Remedy) => unknown;
  /** Floats over the page, for an error that belongs to no control. */
  floating?: boolean;
  children: ReactNode;
}

export const ErrorMessage = ({
  id,
  remedies = [],
  onRemedy = ({ act }) => act(),
  floating,
  children,
}: Props) => (
  <div className={floating ? 'error-message floating' : 'error-message'}>
    <p id={id} role="alert">
      {children}
    </p>
    {remedies.map((remedy) => (
      <button key={remedy.label} type="button" onClick={() => void onRemedy(remedy)}>
        {remedy.label}
      </button>
    ))}
  </div>
);
