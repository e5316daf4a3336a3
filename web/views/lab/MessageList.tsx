// The animation's twin for keyboards and screen readers.
import { clockText } from '../../../sim/base/wording.ts';
import { useState } from 'react';
import type { TracedMessage } from '../../../sim/run/trace-events.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Table } from '../../ui/Table.tsx';
import type { Player } from '../../state/player.ts';
import type { Shown } from '../../state/store.ts';

const MOST = 30;

function nearPlayhead({ marks, ready, time, lingerNs }: Player): TracedMessage[] {
  const found = new Map<number, TracedMessage>();
  for (const mark of ready ? marks : []) {
    if ('about' in mark && mark.about && mark.until >= time - lingerNs) found.set(mark.about.id, mark.about);
  }
  return [...found.values()].slice(0, MOST).sort((a, b) => a.createdAt - b.createdAt);
}

interface Props {
  player: Player;
  run: Shown;
  onOpen: (about: TracedMessage) => void;
  onClose: () => void;
}

export function MessageList({ player, run, onOpen, onClose }: Props) {
  const [messages] = useState(() => nearPlayhead(player));
  const rows = messages.map((about) => [
    <button key="open" className="link" onClick={() => onOpen(about)}>
      {about.title}
    </button>,
    run.nodeNames[run.streams[about.stream]!.sender],
    clockText(about.createdAt),
  ]);
  return (
    <Dialog title="Messages from the playhead on" onClose={onClose}>
      {rows.length > 0 ? (
        <Table columns={['message', 'sender', 'created']} words={[0, 1]} rows={rows} />
      ) : (
        <p>Nothing is sent near here.</p>
      )}
    </Dialog>
  );
}
