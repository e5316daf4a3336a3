// What the command's PNG files, which resvg draws, share with the page's, which a canvas draws.
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { POINTS_PER_PIXEL } from './print.ts';

/** The dots of an image at 600 dpi for each pixel of a sheet. */
export const DOTS_PER_PIXEL = (600 / 72) * POINTS_PER_PIXEL;

/** A pHYs chunk that says 23,622 dots a metre, or 600 an inch. */
const RESOLUTION = hexToBytes('000000097048597300005c4600005c460114944341');
/** The signature and the IHDR chunk, which must stay first. */
const HEAD_BYTES = 33;

/** Records the resolution in the file, so that a document places the image at column width. */
export const withResolution = (png: Uint8Array): Uint8Array =>
  concatBytes(png.subarray(0, HEAD_BYTES), RESOLUTION, png.subarray(HEAD_BYTES));
