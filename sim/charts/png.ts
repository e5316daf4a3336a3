import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import dataUrl from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import { decodeDataUrl } from '../../wasm/index.ts';
import { WIDTH, type Drawing } from './drawing.ts';
import { arimo } from './font.ts';
import { toSvg } from './svg.ts';

const PIXELS = (WIDTH * 600) / 72;
/** A pHYs chunk that says 23,622 pixels a metre, or 600 an inch, so that the image is placed at column width. */
const RESOLUTION = hexToBytes('000000097048597300005c4600005c460114944341');
/** The signature and the IHDR chunk, which must stay first. */
const HEAD_BYTES = 33;

let started: Promise<void> | undefined;

export async function toPng(drawing: Drawing): Promise<Uint8Array> {
  await (started ??= initWasm(decodeDataUrl(dataUrl)));
  const renderer = new Resvg(toSvg(drawing), {
    fitTo: { mode: 'width', value: PIXELS },
    background: 'white',
    font: { fontBuffers: [arimo()] },
  });
  const image = renderer.render();
  const png = image.asPng();
  image.free();
  renderer.free();
  return concatBytes(png.subarray(0, HEAD_BYTES), RESOLUTION, png.subarray(HEAD_BYTES));
}
