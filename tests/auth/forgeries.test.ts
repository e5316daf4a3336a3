// Each toy scheme here has one of the mistakes that the suite's forgeries look for.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { expect, test } from 'vitest';
import { schemeById } from '../../sim/auth/registry.ts';
import { statelessProtocol } from '../../sim/auth/schemes/common/stateless.ts';
import { hashing } from '../../sim/auth/work.ts';
import { sameBytes } from '../../sim/base/bytes.ts';
import { FORGERY_CHECK, forgeryChecks } from '../../sim/features/conformance/forgeries.ts';
import { loadCore } from '../../wasm/index.ts';

const core = await loadCore();
const REPLAY_CHECK = 'a message that is replayed on another stream is refused';

/** `tag(mac, message, streamId)` makes the authenticator. By default, a receiver makes it again and compares. */
function checksFor(
  tag,
  accepts = (expected, found) => sameBytes(expected, found),
  keyOf = (keys) => keys.secret('key'),
) {
  function open(_, { keys, streamId }) {
    const mac = (...parts) => hmac(sha256, keyOf(keys), concatBytes(...parts));
    const sign = (message) => tag(mac, message, streamId);
    const verify = (message, found) => (accepts(sign(message), found) ? 'ok' : 'equation');
    const size = sign(new Uint8Array(32)).length;
    return statelessProtocol({ size, sign, verify, signWork: hashing, verifyWork: hashing }, 48);
  }
  return forgeryChecks({ core, scheme: { ...schemeById('rsa'), open }, params: {} });
}

const halves = (message) => [message.subarray(0, message.length >> 1), message.subarray(message.length >> 1)];
const numbered = (mac, message) => halves(message).map((half, i) => mac(Uint8Array.of(i), half));
const xor = ([one, other]) => one.map((byte, i) => byte ^ other[i]);
const whole = (mac, message) => mac(message);

test.each([
  ['splicing', (mac, message) => concatBytes(...numbered(mac, message))],
  [
    'reordering the halves of a message and',
    (mac, message) => concatBytes(...halves(message).map((half) => mac(half))),
  ],
  ['reordering the halves of a message;', (mac, message) => mac(message.toSorted())],
  ['adding up three', (mac, message) => xor(numbered(mac, message))],
  ['padding', (mac, message) => mac(message, new Uint8Array(64 - message.length))],
  [
    'sending an authenticator whose every byte is 0',
    whole,
    (expected, found) => sameBytes(expected, found) || !found.some(Boolean),
  ],
])('a scheme is forged by %s', (method, tag, accepts?) => {
  expect(checksFor(tag, accepts)[FORGERY_CHECK]).toThrow(`was forged by ${method}`);
});

test.each(['hash-list', 'two-leaf'])('%s is forged under another name', (id) => {
  const scheme = { ...schemeById(id), id: 'mine' };
  const checks = forgeryChecks({ core, scheme, params: scheme.params.parse({}) });
  expect(checks[FORGERY_CHECK]).toThrow(/was forged by (truncating|joining)/);
});

test('a replay is caught where the key is the same for all, or the stream is named but not checked', () => {
  expect(checksFor(whole, undefined, () => new Uint8Array(32))[REPLAY_CHECK]).toThrow('has other keys');
  const naming = (mac, message, streamId) => Uint8Array.of(streamId, ...mac(message));
  const ignoresName = (expected, found) => sameBytes(expected.subarray(1), found.subarray(1));
  expect(checksFor(naming, ignoresName)[REPLAY_CHECK]).toThrow('depends on the stream');
  expect(checksFor(naming)[REPLAY_CHECK]).not.toThrow();
});
