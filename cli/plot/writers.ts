// The writer of each format. The libraries behind them are large, so `plot` loads this file only when it runs.
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import resvgUrl from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import { toPdf } from '../../sim/charts/pdf.ts';
import { DOTS_PER_PIXEL, withResolution } from '../../sim/charts/png.ts';
import { ARIMO, SHEET_WIDTH, type Sheet } from '../../sim/charts/print.ts';
import { toSvg } from '../../sim/charts/svg.ts';
import { decodeDataUrl } from '../../wasm/index.ts';

let started: Promise<void> | undefined;

async function toPng(sheet: Sheet): Promise<Uint8Array> {
  await (started ??= initWasm(decodeDataUrl(resvgUrl)));
  const renderer = new Resvg(toSvg(sheet), {
    fitTo: { mode: 'width', value: Math.round(SHEET_WIDTH * DOTS_PER_PIXEL) },
    background: 'white',
    font: { fontBuffers: [ARIMO] },
  });
  const image = renderer.render();
  const png = image.asPng();
  image.free();
  renderer.free();
  return withResolution(png);
}

export const WRITERS = { svg: toSvg, pdf: toPdf, png: toPng };
