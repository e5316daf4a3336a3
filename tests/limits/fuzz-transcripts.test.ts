import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { verifyTranscript, writeTranscript } from '../../sim/auth/transcripts/transcript.ts';
import { loadCore } from '../../wasm/index.ts';
import { fuzz, valueMutants } from './mutants.ts';

const core = await loadCore();

test.each(SCHEMES)(
  'a damaged $id transcript is refused, or has only its own items accepted',
  async (scheme) => {
    await scheme.load?.();
    const set = 'modulusBits' in scheme.params.shape ? { modulusBits: 512 } : {};
    const genuine = JSON.parse(JSON.stringify(writeTranscript(core, { scheme: scheme.id, count: 2, set })));
    await fuzz(
      valueMutants(genuine),
      40,
      (transcript) => verifyTranscript(core, transcript),
      ({ verdicts }, { items }) => {
        if (scheme.capabilities.proves === 'nothing') return;
        const accepted = items.filter((_, i) => verdicts[i] === 'accept');
        expect(genuine.items).toEqual(expect.arrayContaining(accepted));
      },
    );
  },
);
