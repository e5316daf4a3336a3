// Vector PDF. The font is embedded, as publishers require.
import * as fontkit from '@cantoo/fontkit';
import { degrees, LineJoinStyle, PDFDocument, rgb, scale, setLineJoin, translate } from '@cantoo/pdf-lib';
import { sinTurns } from '../base/math.ts';
import { rounded } from './drawing.ts';
import { ARIMO, MARGIN, POINTS_PER_PIXEL, SHEET_WIDTH, type Sheet } from './print.ts';
import { BASELINE } from './text.ts';

function colorOf(hex: string) {
  const part = (at: number) => parseInt(hex.slice(at, at + 2), 16) / 255;
  return rgb(part(1), part(3), part(5));
}

export async function toPdf({ title, height, shapes }: Sheet): Promise<Uint8Array> {
  // Without dates, the same figure gives the same bytes.
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.setTitle(title);
  pdf.registerFontkit(fontkit);
  const font = await pdf.embedFont(ARIMO, { customName: 'Arimo-Regular', features: { liga: false } });
  const page = pdf.addPage([rounded(SHEET_WIDTH * POINTS_PER_PIXEL), rounded(height * POINTS_PER_PIXEL)]);
  page.setFont(font);
  // The origin moves to the top left, inside the margin. In a PDF, y runs upward from there.
  page.pushOperators(
    scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL),
    translate(MARGIN, height - MARGIN),
    setLineJoin(LineJoinStyle.Round),
  );
  for (const shape of shapes) {
    if ('d' in shape) {
      const { d, fill, stroke, width = 1, dash, opacity } = shape;
      page.drawSvgPath(d, {
        ...(fill && { color: colorOf(fill), opacity }),
        ...(stroke && {
          borderColor: colorOf(stroke),
          borderWidth: width,
          borderDashArray: dash,
          borderOpacity: opacity,
        }),
      });
      continue;
    }
    const { text, at, size, color, anchor, turn = 0 } = shape;
    const back = font.widthOfTextAtSize(text, size) * { start: 0, middle: 0.5, end: 1 }[anchor ?? 'start'];
    const [sine, cosine, down] = [sinTurns(turn / 360), sinTurns(turn / 360 + 1 / 4), BASELINE * size];
    page.drawText(text, {
      x: at[0] - back * cosine + down * sine,
      y: -at[1] - back * sine - down * cosine,
      size,
      color: colorOf(color),
      rotate: degrees(turn),
    });
  }
  return pdf.save();
}
