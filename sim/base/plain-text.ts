/**
 * Matches the characters that are unsafe to print. A terminal obeys control characters, bidirectional controls reverse
 * the figures that follow them, and XML cannot hold lone surrogates, U+FFFE or U+FFFF.
 */
export const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\ufffe\uffff]/gu;

/**
 * Makes a user's name or label safe to show on one line. Tabs and line breaks become spaces, and other unprintable
 * characters become U+FFFD. The length stays the same, so the text still fits any limit that it has passed.
 */
export const plainText = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));

const escaped = (character: string) =>
  character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Unprintable characters are escaped, so that a program reads the same values and a terminal does not act on them. */
export const printableJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(UNPRINTABLE, escaped);
