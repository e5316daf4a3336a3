// What the Bench's two sidebars share when they save.
import type { ReactNode } from 'react';
import { download } from '../../platform/download.ts';

export const saveJson = (name: string, value: unknown): void =>
  download(name, 'application/json', `${JSON.stringify(value, null, 2)}\n`);

export function ProfilesSaved({ lasting, children }: { lasting: boolean; children: ReactNode }) {
  return (
    <div role="status">
      <p className="hint">
        Saved to the Lab’s list of devices{lasting ? '' : ', until this page is closed'}.
      </p>
      {children}
    </div>
  );
}
