import { loadCore } from '../../wasm/index.ts';
import { parseProfile } from '../auth/devices/profile.ts';
import { verifyTranscript } from '../auth/transcript.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import { prepare, type Opener } from './prepare.ts';

export type Inspection =
  | {
      format: 'pcap' | 'pcapng';
      frames: number;
      streams: { kind: 'goose' | 'sv'; id: string; frames: number }[];
      warnings: string[];
    }
  | { format: 'scenario' | 'result'; kind: string; schemes: string[] }
  | { format: 'device'; name: string; prices: number }
  | { format: 'transcript'; scheme: string; items: number };

/** What a file holds. It is read in full, so a fault anywhere in it is reported. */
export async function inspectFile(file: OpenedFile, open: Opener): Promise<Inspection> {
  switch (file.content) {
    case 'capture': {
      const { format, frames, streams, warnings } = file.capture;
      return {
        format,
        frames,
        streams: streams.map((one) => ({ kind: one.kind, id: one.id, frames: one.frames })),
        warnings,
      };
    }
    case 'device profile': {
      const { name, prices } = file.document.read(parseProfile);
      return { format: 'device', name, prices: prices.length };
    }
    case 'transcript': {
      const core = await loadCore();
      const { verdicts } = file.document.read((value) => verifyTranscript(core, value));
      return {
        format: 'transcript',
        scheme: (file.document.value as { scheme: string }).scheme,
        items: verdicts.length,
      };
    }
    case 'scenario':
    case 'result': {
      const { scenario } = (await prepare({ file }, {}, open)).setup;
      return { format: file.content, kind: scenario.kind, schemes: scenario.schemes.map(({ id }) => id) };
    }
  }
}
