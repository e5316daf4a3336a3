import { InputError } from '../../base/input-error.ts';

/** Text is UTF-8, unless it starts with the byte order mark of UTF-16. Decoding drops the mark. */
export function decoderFor([first, second]: Uint8Array, fatal = false): TextDecoder {
  const wide = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' }[(first! << 8) | second!];
  return new TextDecoder(wide ?? 'utf-8', { fatal });
}

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

export async function textIn(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return decoderFor(bytes).decode(bytes);
}

/** Like `textIn`, but it refuses bytes that are not text. */
export async function strictTextIn(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decoderFor(bytes, true).decode(bytes);
  } catch {
    throw new InputError('its text is not UTF-8; save it as UTF-8');
  }
}
