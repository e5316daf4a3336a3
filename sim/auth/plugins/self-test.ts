// A modelled run makes no bytes, so it would not notice that a plug-in's protocol does not work. This short trial does.
import type { Core } from '../../../wasm/index.ts';
import { fromMs, fromS, type Ns } from '../../engine/time.ts';
import { deviceById } from '../devices/built-in.ts';
import { priceList } from '../devices/price-list.ts';
import { Keyring } from '../keys/keyring.ts';
import { openStream, play } from '../layer/harness.ts';
import type { Packet } from '../layer/packet.ts';
import { payloadOf, sampleMessages } from '../layer/sample-stream.ts';
import type { Scheme } from '../scheme.ts';

export interface SelfTestResult {
  /** Why a modelled run would be wrong, if it would. */
  fault?: string;
  acceptsAltered: boolean;
}

const TIMES = [0, 30, 60, 90].map(fromMs);
const DELAY_NS = 100_000;

function withFirstByteAltered(packet: Packet): Packet {
  const { message } = packet;
  return { ...packet, message: { ...message, payload: message.payload.with(0, message.payload[0]! ^ 0x80) } };
}

function canBeCopied(state: unknown): boolean {
  try {
    structuredClone(state);
    return true;
  } catch {
    return false;
  }
}

export function testProtocol(core: Core, scheme: Scheme, params: Record<string, unknown>): SelfTestResult {
  const opened = openStream(scheme, params, new Keyring(core, 0, scheme.id, 'trial'), { endNs: fromS(3) });
  const price = priceList(deviceById('core-i7-5930k'));
  const send = (real: boolean, change = (packet: Packet) => packet) =>
    play(opened, {
      real,
      price,
      messages: sampleMessages(TIMES, payloadOf),
      carry: (packet): [Packet, Ns][] => [[change(packet), DELAY_NS]],
      carryControl: (control) => [[control, DELAY_NS]],
    });
  const summary = ({ judgements, transmissions }: ReturnType<typeof send>) =>
    JSON.stringify([
      judgements.map(({ message, at, result, authenticator }) => [
        message.id,
        at,
        result,
        authenticator.size,
      ]),
      transmissions.map(({ at }) => at),
    ]);

  // All three trials use one opened protocol, as a run does when it goes back to a checkpoint.
  const [real, modelled, altered] = [send(true), send(false), send(true, withFirstByteAltered)];
  const acceptsAltered = altered.judgements.some(({ result }) => result === 'accepted');
  const refused = real.judgements.find(({ result }) => result === 'rejected');
  if (refused) return { acceptsAltered, fault: `its receiver refuses a genuine message (${refused.cause!})` };
  if (!canBeCopied(real.state))
    return { acceptsAltered, fault: 'its state, headers and tasks must be plain data' };
  if (summary(real) === summary(modelled)) return { acceptsAltered };
  const fault =
    'a modelled run differs from a real one, so it acts on bytes or keeps something outside its state';
  return { acceptsAltered, fault };
}
