import { afterAll, describe, expect, test } from 'vitest';
import { pluginScheme } from '../../sim/auth/plugins/plugin.ts';
import { addScheme, schemeById, SCHEMES } from '../../sim/auth/registry.ts';
import { signatureNamed } from '../../sim/auth/schemes/common/named-signature.ts';
import { SAMPLE_STREAM } from '../../sim/auth/layer/sample-stream.ts';
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { verifyTranscript, writeTranscript } from '../../sim/auth/transcripts/transcript.ts';
import { parametersOf } from '../../sim/base/parameter.ts';
import { subjectsOf } from '../../sim/features/bench/suites/schemes/subjects.ts';
import { every, flipped, sendTraffic } from '../../sim/features/conformance/subject.ts';
import { loadCore } from '../../wasm/index.ts';
import { observed, setupOf } from '../scenarios/support.ts';

const core = await loadCore();
const builtIn = SCHEMES.length;
afterAll(() => SCHEMES.splice(builtIn));

const basesOf = (id) => parametersOf(schemeById(id).params).find(({ key }) => key === 'base').enum;
const traitsOf = (id, set) => schemeById(id).traits(schemeById(id).params.parse(set), SAMPLE_STREAM);
const laneOf = (lane) => observed({ durationS: 0.001, crypto: 'modelled', schemes: [lane] }).result.lanes[0];

/** A tree holds one message, so the second message needs a root that was announced during the run. */
function secondRoot(base, carryControl?) {
  const scheme = schemeById('lomos');
  const params = scheme.params.parse({ base, coverage: 'essential', height: 5, trees: 1, announcements: 1 });
  const { at, controls } = sendTraffic({ core, scheme, params }, every(30, 2), {
    isFree: true,
    carryControl,
  });
  return {
    accepted: at(1).filter(({ result }) => result === 'accepted').length,
    size: controls[0].note.size,
  };
}

/** A keyed checksum, which differs for each `offset`. It is no signature, but it has a signature's interface. */
const toy = (id, offset, more = {}) => {
  const tag = (key, message) => Uint8Array.of(message.reduce((sum, byte) => sum + byte, key[0] - offset));
  const figures = { signatureBytes: 1, publicKeyBytes: 1, securityBits: 100, signUs: 70, verifyUs: 7 };
  return addScheme(
    pluginScheme({
      id,
      ...figures,
      generate: () => ({ secretKey: [0], publicKey: Uint8Array.of(offset) }),
      sign: (_, message) => tag([offset], message),
      verify: (key, message, signature) => tag(key, message)[0] === signature[0],
      ...more,
    }),
  );
};

describe('a base', () => {
  test.each(['ed25519', 'ml-dsa', 'lmrs', 'bgls', 'online-offline', 'hybrid'])(
    '%s signs the roots that LoMoS announces, and a changed root is not trusted',
    (base) => {
      const size = 13 + 32 + traitsOf(base, {}).authenticatorBytes;
      expect(secondRoot(base)).toEqual({ accepted: 2, size });
      const spoil = ({ stream, note }) => [
        [{ stream, note: { ...note, bytes: flipped(note.bytes, size - 9) } }, 0],
      ];
      expect(secondRoot(base, spoil).accepted).toBe(1);
    },
  );

  test.each(SCHEMES.filter(({ params }) => 'base' in params.shape).map(({ id }) => id))(
    'gives %s its key, its post-quantum property and its issuer',
    (id) => {
      expect(laneOf({ id, base: 'falcon' }).certificate).toMatchObject({
        issuer: 'falcon',
        bytes: 283 + 897 + 666,
      });
      expect(laneOf({ id, base: 'ed25519' }).certificate).toMatchObject({
        issuer: 'ecdsa',
        bytes: 283 + 32 + 64,
      });
      expect(traitsOf(id, { base: 'ml-dsa-65' }).postQuantum).toBe(true);
      expect(traitsOf(id, {}).postQuantum).toBeFalsy();
    },
  );

  test('limits the lane’s security, and is charged for', () => {
    expect(laneOf({ id: 'lomos', base: 'ecdsa-binary' }).caution.level).toBe('weak');
    const ops = laneOf({ id: 'lomos', base: 'slh-dsa-128s' }).prices.map(({ op }) => op);
    expect(ops).toEqual(expect.arrayContaining(['slh-dsa.sign', 'slh-dsa.verify']));
  });

  test.each([
    ['hmac', 'base: hmac is not a signature; choose from bgls, '],
    ['lomos', 'base: a signature of lomos cannot be verified apart from its stream'],
    ['mldsa', 'base: unknown signature "mldsa"; did you mean ml-dsa?'],
  ])('cannot be %s', (base, words) => {
    expect(() => setupOf({ schemes: [{ id: 'lomos', base }] })).toThrow(words);
  });

  test.each(['lazy-aggregate', 'hybrid'])('%s signs the blocks of a transcript', (base) => {
    const transcript = writeTranscript(core, { scheme: 'amortized', count: 2, set: { base } });
    transcript.items[1].signature = transcript.items[1].signature.replace(/.(?=.{40}$)/, (x) =>
      x === '0' ? '1' : '0',
    );
    expect(verifyTranscript(core, transcript).verdicts).toEqual(['accept', 'reject']);
  });

  test('may be a plug-in, which then joins the choices and keeps its own keys', () => {
    expect(basesOf('lomos')).not.toContain('one');
    for (const [offset, id] of ['one', 'two'].entries()) {
      toy(id, offset);
      expect(basesOf('lomos')).toContain(id);
      expect(secondRoot(id).accepted).toBe(2);
    }
    expect(laneOf({ id: 'lomos', base: 'one' })).toMatchObject({ securityBits: 100, userSupplied: true });
  });

  test('that is broken breaks the lane, but not a hybrid with a sound half', () => {
    toy('lax', 0, { verify: () => true, postQuantum: true });
    expect(traitsOf('lomos', { base: 'lax' }).broken).toMatch(/^Its base is broken/);
    expect(traitsOf('hybrid', { first: 'lax' })).toMatchObject({ securityBits: 128, postQuantum: false });
    expect(traitsOf('hybrid', { first: 'lax', second: 'lax' }).broken).toBeDefined();
  });
});

describe('a hybrid', () => {
  test('has the sizes of the draft’s ML-DSA-44 with Ed25519', () => {
    expect(traitsOf('hybrid', { second: 'ed25519' })).toMatchObject({
      authenticatorBytes: 2484,
      verifierBytes: 1344,
      postQuantum: true,
    });
  });

  test('needs both halves', () => {
    const signer = signatureNamed('hybrid').signer(new Keyring(core, 1, 'hybrid', 'sender'));
    const [message, other] = [Uint8Array.of(1), Uint8Array.of(2)];
    const [own, wrong] = [signer.sign(message, 0), signer.sign(other, 1)];
    const verdictOn = (first, second) =>
      signer.verify(message, Uint8Array.of(...first.subarray(0, 2420), ...second.subarray(2420)), 0) === 'ok';
    expect([verdictOn(own, own), verdictOn(own, wrong), verdictOn(wrong, own)]).toEqual([true, false, false]);
  });

  test('takes as long as its halves together', () => {
    const verifyUs = (id) =>
      observed({
        durationS: 0.3,
        faultsPerS: 10,
        device: 'raspberry-pi-4',
        crypto: 'modelled',
        schemes: [id],
      }).result.lanes[0].phasesUs.verify;
    expect(verifyUs('hybrid')).toBeCloseTo(verifyUs('ml-dsa') + verifyUs('ecdsa'), 1);
  });
});

test('SLH-DSA is left out of benchmarks, unless it is asked for', () => {
  expect(subjectsOf().map(({ scheme }) => scheme.id)).not.toContain('slh-dsa');
  expect(subjectsOf(['slh-dsa'])).toHaveLength(1);
});
