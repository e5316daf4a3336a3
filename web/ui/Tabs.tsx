import type { ReactNode } from 'react';

interface Props<Id> {
  label: string;
  tabs: readonly { id: Id; name: string }[];
  current: Id;
  onChange: (id: Id) => void;
  /** `tabs-grid` lays the buttons out in two columns, for a sidebar. */
  className?: string;
  /** Further controls, which follow the buttons. */
  children?: ReactNode;
}

/** A strip of buttons, of which one is pressed. */
export function Tabs<Id>({ label, tabs, current, onChange, className = '', children }: Props<Id>) {
  return (
    <div className={`tabs ${className}`} role="group" aria-label={label}>
      {tabs.map(({ id, name }) => (
        <button key={name} aria-pressed={id === current} onClick={() => onChange(id)}>
          {name}
        </button>
      ))}
      {children}
    </div>
  );
}
