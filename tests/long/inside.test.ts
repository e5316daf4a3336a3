// The Inside view gets a verdict from every scheme, whatever is changed, and the Lab's own on an adversary's message.
import { expect, test } from 'vitest';
import { COVERAGES } from '../../sim/auth/coverage/coverage.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import { loadCore } from '../../wasm/index.ts';
import { readAddress, disagreements, openLast } from '../inside/support.ts';
import { smallLane, withAttacks } from '../scenarios/attacked.ts';
import { observed, packetsIn } from '../scenarios/support.ts';

const core = await loadCore();
const HEADER_BYTES = 12;
const changes = (params = {}) => readAddress('any', params).changes;

test.each(SCHEMES.filter(({ isSlow }) => !isSlow).map((scheme) => [scheme.id, scheme]))(
  '%s',
  async (id, scheme) => {
    const { run, seen } = observed({ durationS: 0.3, schemes: [id] }, { seekable: true });
    const { message } = packetsIn(seen[0]).at(-1);
    const fromLab = await openSubject(core, { topic: id, message: { ...message, lane: 0 } }, run);
    expect(fromLab(changes())).toMatchObject({
      scheme: id,
      verdict: 'ok',
      sent: { messages: [message.payload] },
    });
    if (scheme.capabilities.proves === 'nothing') return;
    expect(fromLab(changes({ edit: 'x' })).verdict).not.toBe('ok');

    const look = await openSubject(core, { topic: id });
    for (const edit of ['', 'x'.repeat(4096)]) expect(look(changes({ edit })).verdict).not.toBe('ok');
    const length = Math.min(HEADER_BYTES, look(changes()).sent.authenticator.length);
    const verdicts = Array.from(
      { length: 2 * length },
      (_, i) => look(changes({ flip: `a${8 * (i >> 1) + 7 * (i & 1)}` })).verdict,
    );
    expect(verdicts.filter((verdict) => verdict !== 'ok').length).toBeGreaterThan(0);
    for (const signed of ['x', 'x'.repeat(64)])
      expect((await openSubject(core, { topic: id, signed }))(changes()).verdict).toBe('ok');
  },
);

const BGPSEC = { kind: 'bgpsec', ases: 12, announcements: 2 };
const WORLDS = {
  GOOSE: (kind) => withAttacks('GOOSE', kind),
  vehicular: (kind) => withAttacks('vehicular', kind),
  adhoc: (kind) => withAttacks('adhoc', kind),
  'adhoc path': (kind) => ({ ...withAttacks('adhoc', kind), protocol: 'path' }),
  bgpsec: (kind) => ({ ...BGPSEC, interventions: [{ kind, atS: 1 }] }),
};
const ATTACKS = ['forge', 'tamper', 'replay', 'flood', 'compromise'];

test.each(Object.keys(WORLDS).flatMap((world) => ATTACKS.map((kind) => [world, kind])))(
  '%s, %s',
  async (world, kind) => {
    const onPath = /path|bgpsec/.test(world);
    const ids = ['none', 'lazy-aggregate', ...(onPath ? ['rsa'] : ['ra', 'lomos', 'hmac-group'])];
    const { run, seen } = observed({ ...WORLDS[world](kind), schemes: ids.map(smallLane) });
    for (const [lane, id] of ids.entries()) {
      const { about, delivery } = seen[lane].find(
        (mark) => mark.about?.attack && ['onTime', 'late', 'rejected'].includes(mark.delivery?.outcome),
      );
      const look = await openSubject(core, { topic: id, message: { ...about, lane } }, run);
      // Under a scheme that remembers nothing, it is the application that refuses a replay.
      const refused =
        delivery.outcome === 'rejected' && (delivery.cause !== 'replay' || ['ra', 'lomos'].includes(id));
      expect
        .soft(look(changes()), id)
        .toMatchObject({ hostile: true, verdict: refused ? delivery.cause : 'ok' });
    }
  },
);

/** Every bit of the bytes up to `whole`, and one bit of every so many after them. */
const flipsIn = (letter, { length }, whole) =>
  Array.from({ length: 8 * length }, (_, bit) => bit)
    .filter((bit) => bit < 8 * whole || bit % Math.ceil(length / 8) === 0)
    .map((bit) => `${letter}${bit}`);

test.each(['ra', 'lomos'].flatMap((id) => COVERAGES.map((coverage) => [id, coverage])))(
  'the walk of %s with %s coverage agrees with the verifier on each flip of the message and the header',
  async (id, coverage) => {
    const look = await openLast({
      durationS: 0.2,
      schemes: [{ id, coverage, ...(id === 'ra' && { modulusBits: 512 }) }],
    });
    const {
      messages: [message],
      authenticator,
    } = look().sent;
    const flips = [...flipsIn('m', message, message.length), ...flipsIn('a', authenticator, HEADER_BYTES)];
    const { wrong, verdicts } = disagreements(look, flips);
    expect(wrong).toEqual([]);
    expect(verdicts.includes('ok')).toBe(coverage === 'essential');
  },
);
