// The messages of the animation as a list, for keyboards and screen readers.
import { useState } from 'react';
import { clockText } from '../../../sim/base/wording.ts';
import type { TracedMessage } from '../../../sim/run/trace-events.ts';
import { call } from '../../platform/client.ts';
import type { Player } from '../../state/player.ts';
import type { LabStore, Shown } from '../../state/store.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Table } from '../../ui/Table.tsx';
import { useComputed } from '../../ui/use-computed.ts';

const MOST_LISTED = 30;

/** The latest of the earlier messages that the animation shows at the playhead, or has yet to finish with. */
function underWay({ events, ready, time, lingerNs }: Player): TracedMessage[] {
  const found = new Map<number, TracedMessage>();
  for (const event of ready ? events : []) {
    const about = 'about' in event ? event.about : undefined;
    if (about && about.createdAt < Math.floor(time) && event.until >= time - lingerNs)
      found.set(about.id, about);
  }
  return [...found.values()].sort((a, b) => a.createdAt - b.createdAt).slice(-MOST_LISTED);
}

interface Props {
  lab: LabStore;
  run: Shown;
  lane: number;
  onOpen: (about: TracedMessage) => void;
  onClose: () => void;
}

export function MessageList({ lab, run, lane, onOpen, onClose }: Props) {
  const [{ from, earlier }] = useState(() => ({
    from: Math.floor(lab.player.time),
    earlier: underWay(lab.player),
  }));
  const { value: coming, busy } = useComputed(
    () => lab.ask(() => call('lab.messagesFrom', [lane, from, MOST_LISTED])),
    [lab, lane, from],
  );
  const table = (caption: string, messages: TracedMessage[]) => (
    <Table
      caption={caption}
      columns={['message', 'sender', 'created']}
      words={[0, 1]}
      rows={messages.map((about) => [
        <button key="open" className="link" onClick={() => onOpen(about)}>
          {about.title}
        </button>,
        run.nodeNames[run.streams[about.stream]!.sender],
        clockText(about.createdAt),
      ])}
    />
  );
  return (
    <Dialog title={`Messages at ${clockText(from)}`} onClose={onClose}>
      {busy && <p>Finding the messages…</p>}
      {coming?.length === 0 && <p>No message is created from the playhead on.</p>}
      {coming && coming.length > 0 && table('From the playhead on', coming)}
      {!busy && earlier.length > 0 && table('Created earlier, and still under way', earlier)}
    </Dialog>
  );
}
