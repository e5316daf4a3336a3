// Shows what became of one message at each receiver, and its real bytes.
import { bytesToHex } from '@noble/hashes/utils.js';
import { clockText, duration, plural } from '../../../sim/base/wording.ts';
import { lanePaints } from '../../../sim/charts/colors.ts';
import type { Bar } from '../../../sim/charts/figure.ts';
import { isVerified, PHASES, type Delivery } from '../../../sim/engine/delivery.ts';
import { badgedLabel } from '../../../sim/run/badges.ts';
import { causeInWords } from '../../../sim/run/causes.ts';
import type { TracedMessage } from '../../../sim/run/trace-events.ts';
import type { Timeline } from '../../../sim/run/playback.ts';
import { Plot } from '../../ui/charts/Plot.tsx';
import { SaveButtons } from '../../ui/charts/SaveButtons.tsx';
import { deadlineOf, phaseFigure, phaseParts } from '../../../sim/features/lab/charts/race.ts';
import { messageParam } from '../../platform/links/inside-address.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Table } from '../../ui/Table.tsx';
import { useComputed } from '../../ui/use-computed.ts';
import { call } from '../../platform/client.ts';
import { go } from '../../platform/router.ts';
import type { LabStore, Shown } from '../../state/store.ts';

const MOST_BARS = 12;

interface Props {
  lab: LabStore;
  run: Shown;
  lane: number;
  about: TracedMessage;
  onClose: () => void;
}

const outcomeText = ({ outcome }: Delivery) => (outcome === 'onTime' ? 'on time' : outcome);

function explanation(delivery: Delivery, about: TracedMessage): string {
  if (!isVerified(delivery.outcome)) return `${outcomeText(delivery)}: ${causeInWords(delivery.cause!)}`;
  return about.attack ? `accepted, although ${about.attack}` : outcomeText(delivery);
}

function Receivers({
  timeline: { deliveries, about },
  run,
  lane,
}: { timeline: Timeline } & Pick<Props, 'run' | 'lane'>) {
  const color = lanePaints(run.lanes)[lane]!;
  const ordered = deliveries.toSorted((a, b) => a.receiver - b.receiver);
  const bars = ordered.slice(0, MOST_BARS).map((delivery): Bar => {
    const { receiver, phases, outcome, settledAt, createdAt } = delivery;
    const failed = about.attack ? isVerified(outcome) : outcome !== 'onTime';
    return {
      label: run.nodeNames[receiver]!,
      color,
      parts: phases ? phaseParts((phase) => phases[phase] / 1e3) : [],
      text: phases ? duration((settledAt - createdAt) / 1e3) : '–',
      status: `${failed ? '✕' : '✓'} ${about.attack && failed ? 'deceived' : outcomeText(delivery)}`,
      failed,
    };
  });
  const deadline = deadlineOf([run.streams[about.stream] ?? run.scenario]);
  const figure = {
    ...phaseFigure(`${badgedLabel(run.result.lanes[lane]!)}: ${about.title}`, bars, deadline),
    table: {
      columns: ['receiver', ...PHASES.map((phase) => `${phase} µs`), 'outcome'],
      rows: ordered.map((delivery) => [
        run.nodeNames[delivery.receiver]!,
        ...PHASES.map((phase) => (delivery.phases ? delivery.phases[phase] / 1e3 : null)),
        explanation(delivery, about),
      ]),
    },
  };
  return (
    <>
      <Plot figure={figure} sentence="The phases at each receiver, as in the table below." ownHeight />
      <SaveButtons name="message" figure={figure} />
      <Table
        columns={['receiver', ...PHASES, 'outcome']}
        words={[0, PHASES.length + 1]}
        rows={ordered.map((delivery) => [
          run.nodeNames[delivery.receiver],
          ...PHASES.map((phase) => delivery.phases && duration(delivery.phases[phase] / 1e3)),
          explanation(delivery, about),
        ])}
      />
    </>
  );
}

function Hex({ title, bytes }: { title: string; bytes: Uint8Array }) {
  return (
    <>
      <h3>
        {title}, {plural(bytes.length, 'byte')}
      </h3>
      {bytes.length > 0 && (
        <code className="hex" tabIndex={0}>
          {bytesToHex(bytes).replace(/.{8}/g, '$& ')}
        </code>
      )}
    </>
  );
}

export function MessageDialog({ lab, run, lane, about, onClose }: Props) {
  const { value: timeline } = useComputed(
    () => lab.ask(() => call('lab.timeline', [lane, about])),
    [lab, lane, about],
  );
  const { name, sender } = run.streams[about.stream]!;
  const { title, attack } = timeline?.about ?? about;
  const from = attack === 'forged' ? 'in the name of' : 'from';
  const { scheme } = run.lanes[lane]!;
  const label = badgedLabel(run.result.lanes[lane]!);
  const lookInside = timeline?.sent && (
    <button onClick={() => go('inside', scheme, { message: messageParam({ ...about, lane }) })}>
      Look inside
    </button>
  );
  return (
    <Dialog
      title={`${label}: ${title} ${from} ${run.nodeNames[sender]!}`}
      actions={lookInside}
      onClose={onClose}
    >
      <p>
        Created at {clockText(about.createdAt)} on <code>{name}</code>. The times are simulated; the bytes and
        verdicts are computed for real.
      </p>
      {!timeline && <p>Signing and verifying…</p>}
      {timeline && timeline.deliveries.length > 0 && <Receivers {...{ timeline, run, lane }} />}
      {timeline?.sent && (
        <>
          <Hex title="Payload" bytes={timeline.sent.payload} />
          <Hex title="Authenticator" bytes={timeline.sent.authenticator} />
        </>
      )}
    </Dialog>
  );
}
