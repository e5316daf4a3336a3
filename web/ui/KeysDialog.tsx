import { useStore } from 'zustand';
import { preferences } from '../platform/preferences.ts';
import { Dialog } from './Dialog.tsx';
import { Checkbox } from './fields.tsx';
import { bindings } from './keys.ts';
import { Table } from './Table.tsx';

const NAMES: Partial<Record<string, string>> = {
  ' ': 'Space',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

const nameOf = (key: string) => NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);

export function KeysDialog({ onClose }: { onClose: () => void }) {
  const all = useStore(bindings);
  const characters = useStore(preferences).characterKeys;
  const inForce = [...new Map(all.map(({ key, description }) => [key, description]))];
  const actions = [...new Set(inForce.map(([, description]) => description))];
  const keysOf = (action: string) =>
    inForce
      .filter(([, description]) => description === action)
      .map(([key]) => <kbd key={key}>{nameOf(key)}</kbd>);
  return (
    <Dialog title="Keys" narrow onClose={onClose}>
      <Table
        columns={['key', 'action']}
        words={[0, 1]}
        rows={actions.map((description) => [keysOf(description), description])}
      />
      <Checkbox
        label="Use the keys that type a character"
        checked={characters}
        onChange={(characterKeys) => preferences.setState({ characterKeys })}
      />
    </Dialog>
  );
}
