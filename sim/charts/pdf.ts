// Vector PDF. The font is embedded, as publishers require.
import fontkit from '@pdf-lib/fontkit';
import { degrees, PDFDocument, rgb } from 'pdf-lib';
import { sinTurns } from '../base/math.ts';
import { BASELINE, INK, WIDTH, type Drawing } from './drawing.ts';
import { arimo } from './font.ts';

function colorOf(hex: string | undefined) {
  const part = (at: number) => parseInt(hex!.slice(at, at + 2), 16) / 255;
  return hex === undefined ? undefined : rgb(part(1), part(3), part(5));
}

export async function toPdf({ title, height, shapes }: Drawing): Promise<Uint8Array> {
  // Without dates, the same figure gives the same bytes.
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.setTitle(title);
  pdf.registerFontkit(fontkit);
  // Whole, since fontkit's subsets of it lose most of their outlines.
  const font = await pdf.embedFont(arimo(), { customName: 'Arimo-Regular', features: { liga: false } });
  const page = pdf.addPage([WIDTH, height]);
  page.setFont(font);
  for (const shape of shapes) {
    if ('d' in shape) {
      const { d, fill, stroke, width, dash, opacity } = shape;
      page.drawSvgPath(d, {
        y: height,
        ...(fill && { color: colorOf(fill) }),
        ...(stroke && { borderColor: colorOf(stroke), borderWidth: width, borderDashArray: dash }),
        opacity,
      });
      continue;
    }
    const { text, at, size, anchor, turn = 0 } = shape;
    const back = font.widthOfTextAtSize(text, size) * { start: 0, middle: 0.5, end: 1 }[anchor ?? 'start'];
    const [sine, cosine, down] = [sinTurns(turn / 360), sinTurns(turn / 360 + 1 / 4), BASELINE * size];
    page.drawText(text, {
      x: at[0] - back * cosine + down * sine,
      y: height - at[1] - back * sine - down * cosine,
      size,
      color: colorOf(INK),
      rotate: degrees(turn),
    });
  }
  return pdf.save();
}
