import { expect, test } from 'vitest';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { openStream, play } from '../../sim/auth/layer/harness.ts';
import { payloadOf, sampleMessages } from '../../sim/auth/layer/sample-stream.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { core, every, MS } from './wire.ts';

function record(id) {
  const scheme = schemeById(id);
  const opened = openStream(scheme, scheme.params.parse({}), new Keyring(core, 1, id, 'stream'));
  return { opened, ...play(opened, { messages: sampleMessages(every(5, 3), payloadOf), real: true }) };
}

const verdicts = ({ judgements }) =>
  judgements.map(({ message, result, at }) => [message.id, result, at / MS]);

test('a recording replays to a new receiver, which needs the control messages too', () => {
  const { opened, transmissions, judgements } = record('tesla');
  expect(judgements).toEqual([]);
  expect(verdicts(play(opened, { replayed: transmissions }))).toEqual([
    [0, 'accepted', 10],
    [1, 'accepted', 15],
    [2, 'accepted', 20],
  ]);
  const packetsOnly = transmissions.filter(({ sent }) => 'message' in sent);
  expect(verdicts(play(opened, { replayed: packetsOnly }))).toEqual([[0, 'accepted', 10]]);
  expect(verdicts(play(opened, { replayed: transmissions, stopAt: 1 }))).toHaveLength(2);
});

test('the recorded work is the online work, without the refills of the pool', () => {
  expect(record('ecdsa').onlineWork.map(({ op }) => op)).toEqual(['ecdsa.sign', 'ecdsa.sign', 'ecdsa.sign']);
});
