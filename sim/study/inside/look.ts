// Everything that the Inside view shows of one message, as plain data.
import type { Core } from '../../../wasm/index.ts';
import type { Verdict } from '../../auth/protocol.ts';
import { schemeById } from '../../auth/registry.ts';
import type { Anatomy } from '../../auth/scheme.ts';
import type { About } from '../../scenarios/marks.ts';
import type { Run } from '../../scenarios/run.ts';
import { aggregateWalk, type AggregateWalk } from './aggregate.ts';
import { changed, type Changes } from './changes.ts';
import { example } from './example.ts';
import { labMessage } from './lab-message.ts';
import { lomosWalk, type LomosWalk } from './lomos.ts';
import { montgomeryWalk, type MontgomeryWalk } from './montgomery.ts';
import { toyRa } from './ra-toy.ts';
import { raWalk, type RaWalk } from './ra.ts';
import type { MessagePlace } from './record.ts';
import type { Carried, Specimen } from './specimen.ts';

/** The one topic that is not a scheme. Its message is signed with plain RSA. */
export const MONTGOMERY = 'montgomery';

export interface Subject {
  /** A scheme's id, or `MONTGOMERY`. */
  topic: string;
  /** Without it, an example. */
  message?: MessagePlace;
  /** The example's text. */
  signed?: string;
  toy?: boolean;
}

export type Walk = RaWalk | LomosWalk | AggregateWalk | MontgomeryWalk;

export interface Look {
  scheme: string;
  detail: string;
  /** Of a message from the Lab. */
  about?: Pick<About, 'title' | 'attack'>;
  hostile: boolean;
  anatomy: Anatomy;
  sent: Carried;
  received: Carried;
  verdict: Verdict;
  walk?: Walk;
}

/** A message is not `readable` if its essential bits cannot be found. */
type Walker = (received: Carried, readable: boolean) => Walk;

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

/** Signs the subject's message once. What it returns judges the message after any changes. */
export async function openSubject(
  core: Core,
  subject: Subject,
  run?: Run,
): Promise<(changes: Changes) => Look> {
  const { topic, message, signed, toy } = subject;
  const scheme =
    (message && run?.setup.lanes[message.lane]?.scheme) ?? schemeById(topic === MONTGOMERY ? 'rsa' : topic);
  await scheme.load?.();
  const fromLab = message && labMessage(run!, message);
  const real = fromLab ?? example(core, scheme, signed);
  const walkOf = topic === MONTGOMERY && !fromLab ? montgomeryWalk : WALKS[real.scheme.id];
  const { specimen, walk }: { specimen: Specimen; walk?: Walker } =
    toy && topic === 'ra' && !fromLab
      ? toyRa(real)
      : {
          specimen: real,
          walk: real.hostile && real.judge(real) === 'malformed' ? undefined : walkOf?.(real),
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
    return { ...fixed, received, verdict, walk: walk?.(received, verdict !== 'malformed') };
  };
}
