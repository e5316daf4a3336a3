// Everything that the Inside view shows of one message, as plain data.
import type { Core } from '../../../wasm/index.ts';
import type { VerifyStatus } from '../../auth/protocol.ts';
import { schemeById } from '../../auth/registry.ts';
import type { Anatomy } from '../../auth/scheme.ts';
import type { TracedMessage } from '../../run/trace-events.ts';
import type { Run } from '../../run/run.ts';
import { aggregateWalk, type AggregateWalk } from './aggregate.ts';
import { changed, type MessageEdits } from './changes.ts';
import { example, gooseExample } from './example.ts';
import { formOf, type Form } from './form.ts';
import { labMessage } from './lab-message.ts';
import { lomosWalk, type LomosWalk } from './lomos.ts';
import { montgomeryWalk, type MontgomeryWalk } from './montgomery.ts';
import { toyRa, raWalk, type RaWalk } from './ra.ts';
import type { MessagePlace } from './record.ts';
import type { Carried, Specimen } from './specimen.ts';
import { MONTGOMERY, TEMPLATE } from './topics.ts';

const SIGNED_WITH = new Map([
  [MONTGOMERY, 'rsa'],
  [TEMPLATE, 'ra'],
]);

/** An adversary's message that is refused for one of these has no arithmetic to walk through. */
const UNREADABLE: VerifyStatus[] = ['malformed', 'length', 'template'];

export interface InsideSubject {
  /** A scheme's id, `MONTGOMERY` or `TEMPLATE`. */
  topic: string;
  /** The message from a run. If it is absent, an example is made. */
  message?: MessagePlace;
  /** The example's text. */
  signed?: string;
  toy?: boolean;
}

export type Walk = RaWalk | LomosWalk | AggregateWalk | MontgomeryWalk;

export interface Look {
  scheme: string;
  detail: string;
  /** Present for a message from the Lab. */
  about?: Pick<TracedMessage, 'title' | 'attack'>;
  hostile: boolean;
  anatomy: Anatomy;
  sent: Carried;
  received: Carried;
  verdict: VerifyStatus;
  /** Present for a message from the Lab, and for the GOOSE example. */
  form?: Form;
  walk?: Walk;
}

/** A walker uses the verdict only to learn whether the receiver stopped before it checked the authenticator. */
type Walker = (received: Carried, verdict: VerifyStatus) => Walk;

const WALKS: Partial<Record<string, (specimen: Specimen) => Walker>> = {
  ra: raWalk,
  lomos: lomosWalk,
  'lazy-aggregate': aggregateWalk,
};

function anatomyOf({ scheme, params, keys, authenticator: { length } }: Specimen): Anatomy {
  const hops = keys.length;
  const stacked = hops > 1 && hops * scheme.path!(params, keys[0]!).size(1) === length;
  const { explanation, parts: own } = scheme.anatomy(params, stacked ? length / hops : length);
  const parts = stacked
    ? keys.flatMap((_, hop) => own.map((part) => ({ ...part, name: `${part.name}, hop ${hop + 1}` })))
    : own;
  // An adversary can send any number of bytes.
  const fits =
    parts.every(({ bytes }) => bytes >= 0) && parts.reduce((sum, { bytes }) => sum + bytes, 0) === length;
  const shapeless = {
    name: 'authenticator',
    bytes: length,
    meaning: 'Bytes that do not fit the scheme’s format',
  };
  return { explanation, parts: fits ? parts.filter(({ bytes }) => bytes > 0) : [shapeless] };
}

/** Signs the subject's message once, and returns a function that verifies the message after any changes. */
export async function openSubject(
  core: Core,
  subject: InsideSubject,
  run?: Run,
): Promise<(changes: MessageEdits) => Look> {
  const { topic, message, signed, toy } = subject;
  const lane = message && run?.setup.lanes[message.lane];
  const scheme = lane?.scheme ?? schemeById(SIGNED_WITH.get(topic) ?? topic);
  await scheme.load?.(lane?.params);
  const fromLab = message && labMessage(run!, message);
  const real = fromLab ?? (topic === TEMPLATE ? gooseExample(core, scheme) : example(core, scheme, signed));
  const walkOf = topic === MONTGOMERY && !fromLab ? montgomeryWalk : WALKS[real.scheme.id];
  const { specimen, walk }: { specimen: Specimen; walk?: Walker } =
    toy && topic === 'ra' && !fromLab
      ? toyRa(real)
      : {
          specimen: real,
          walk: real.hostile && UNREADABLE.includes(real.judge(real)) ? undefined : walkOf?.(real),
        };

  const { messages, authenticator, params, hostile } = specimen;
  const fixed = {
    scheme: specimen.scheme.id,
    detail: specimen.scheme.detail(params),
    about: fromLab?.about,
    hostile,
    anatomy: anatomyOf(specimen),
    sent: { messages, authenticator },
  };
  return (changes) => {
    const received = changed(specimen, changes);
    const verdict = specimen.judge(received);
    const form = fromLab || topic === TEMPLATE ? formOf(specimen, received) : undefined;
    return { ...fixed, received, verdict, form, walk: walk?.(received, verdict) };
  };
}
