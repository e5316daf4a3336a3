// A station's devices and links on paper, in the places that they have in the Lab's scene.
import { max } from 'd3-array';
import { plainText } from '../../base/plain-text.ts';
import { boxAround, outline, through, type PathShape, type TextShape } from '../../charts/drawing.ts';
import { inPrint, MARGIN, PRINT, type Sheet } from '../../charts/print.ts';
import { lineHeight, PLAIN, wrapped } from '../../charts/text.ts';
import type { StationScene } from '../../kinds/substation/station.ts';
import { layOut } from '../lab/station-layout.ts';

const WIDTH = 760;
const HEIGHT = 360;
const FONT = { ...PLAIN, size: 10 };
/** A narrower box has no room for its name. */
const LEAST_BOX_WIDTH = 30;

/** Undefined if the station has too many devices for the width of a page. */
export function stationDiagram(scene: StationScene): Sheet | undefined {
  const { devices, cables } = layOut(scene, WIDTH, HEIGHT);
  if (devices.some(({ width }) => width < LEAST_BOX_WIDTH)) return undefined;
  const links = scene.links.map(({ blocked, failsAt }, i): PathShape => ({
    d: through(...cables[i]!.map(({ x, y }): [number, number] => [x, y])),
    stroke: failsAt === undefined ? 'muted' : 'bad',
    width: failsAt === undefined ? 1 : 3,
    dash: blocked ? [4, 4] : undefined,
  }));
  const boxes = scene.devices.flatMap(({ name, role }, node): (PathShape | TextShape)[] => {
    const { x, y, width, height } = devices[node]!;
    const lines = wrapped(PRINT, plainText(name), FONT, width - 4, Math.floor(height / lineHeight(FONT)));
    return [
      {
        d: outline(boxAround([x, y], width, height)),
        fill: role === 'switch' ? 'inset' : 'card',
        stroke: 'ink',
      },
      ...lines.map((text, i): TextShape => ({
        ...FONT,
        text,
        at: [x, y + (i - (lines.length - 1) / 2) * lineHeight(FONT)],
        anchor: 'middle',
      })),
    ];
  });
  return {
    title: 'The station’s devices and links',
    width: WIDTH + 2 * MARGIN,
    height: max(devices, ({ y, height }) => y + height / 2)! + 2 * MARGIN,
    shapes: [...links, ...boxes].map(inPrint),
  };
}
