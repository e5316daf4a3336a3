// Where each device stands: the station level on top, then a column for each bay down to the busbar.
import type { StationScene } from '../../kinds/substation/station.ts';
import { between, type CanvasPoint, type CentredBox } from './geometry.ts';

const MARGIN = 8;
const GAP = 8;
const HOST = { width: 108, height: 46 };

export interface StationLayout {
  /** Indexed by node. */
  devices: CentredBox[];
  /** Indexed by link: its corners, from its first end to its second. */
  cables: CanvasPoint[][];
  /** Indexed by bay. */
  breakers: CentredBox[];
  bayWidth: number;
  busbarY: number;
}

/** Places `count` boxes side by side, centred in a span. */
function row(count: number, left: number, span: number, y: number, pitchLimit: number): CentredBox[] {
  const pitch = Math.min(pitchLimit, span / count);
  const width = Math.min(HOST.width, Math.max(0.8 * pitch, pitch - GAP));
  const first = left + (span - pitch * (count - 1)) / 2;
  return Array.from({ length: count }, (_, i) => ({ x: first + i * pitch, y, width, height: HOST.height }));
}

/** Where the line from a box's centre toward a point leaves the box. */
function edge(box: CentredBox, toward: CanvasPoint): CanvasPoint {
  const share = Math.min(
    box.width / 2 / Math.abs(toward.x - box.x),
    box.height / 2 / Math.abs(toward.y - box.y),
  );
  return between(box, toward, share);
}

/**
 * An HSR ring runs to the right through the bays, and back through the station level, in the space between the two
 * rows. `reach` is how far a link between neighbours stands out from their row. One that closes the ring within a row
 * stands out farther.
 */
function ringCable(a: CentredBox, b: CentredBox, middleY: number, reach: number): CanvasPoint[] {
  const facing = ({ y }: CanvasPoint) => (y > middleY ? -1 : 1);
  const port = (box: CentredBox, side: number) => ({
    x: box.x - (side * facing(box) * box.width) / 4,
    y: box.y + (facing(box) * box.height) / 2,
  });
  const [from, to] = [port(a, 1), port(b, -1)];
  const closesRing = a.y === b.y && facing(a) * (b.x - a.x) > 0;
  const out = ({ x, y }: CanvasPoint) => ({ x, y: y + facing({ x, y }) * reach * (closesRing ? 4 : 1) });
  return [from, out(from), out(to), to];
}

export function layOut(
  { devices, bays, links, redundancy }: StationScene,
  width: number,
  height: number,
): StationLayout {
  const bayWidth = (width - 2 * MARGIN) / bays;
  const bayX = (bay: number) => MARGIN + (bay + 0.5) * bayWidth;
  const y = (share: number) => 26 + share * (height - 52);
  const hostsIn = (bay: number | null) =>
    devices.filter((device) => device.role !== 'switch' && device.bay === bay);

  // PRP's two switches stand side by side, where one would.
  const isPair = redundancy === 'prp';
  const station = { x: width / 2, y: y(0), width: isPair ? Math.min(112, width / 5) : 112, height: 32 };
  const stationDevices = hostsIn(null);
  const onLeft = Math.ceil(stationDevices.length / 2);
  const side = (width - station.width) / 2 - 3 * MARGIN;
  const stationRow =
    redundancy === 'hsr'
      ? row(stationDevices.length, MARGIN, width - 2 * MARGIN, y(0), Infinity).reverse()
      : [
          ...row(onLeft, MARGIN, side, y(0), Infinity),
          ...row(stationDevices.length - onLeft, width - MARGIN - side, side, y(0), Infinity),
        ];
  // With more than one cable on a side, the station switch drops a little so that they fan out.
  if (stationDevices.length > (isPair ? 0 : 2)) station.y = y(0.16);
  const inPair = (box: CentredBox, lan: 'A' | 'B' | undefined, gap: number) =>
    lan ? { ...box, x: box.x + ((lan === 'A' ? -1 : 1) * (box.width + gap)) / 2 } : box;

  const boxes = devices.map((device): CentredBox => {
    const { role, bay, lan } = device;
    if (bay === null)
      return role === 'switch' ? inPair(station, lan, 3 * GAP) : stationRow[stationDevices.indexOf(device)]!;
    if (role === 'switch')
      return inPair(
        { x: bayX(bay), y: y(0.33), width: Math.min(62, (isPair ? 0.38 : 0.7) * bayWidth), height: 24 },
        lan,
        0.08 * bayWidth,
      );
    const hosts = hostsIn(bay);
    return row(hosts.length, MARGIN + bay * bayWidth, bayWidth, y(0.6), 1.7 * HOST.width)[
      hosts.indexOf(device)
    ]!;
  });
  const ringSpace = y(0.6) - y(0) - HOST.height;
  const cables = links.map(({ ends }) => {
    const [a, b] = [boxes[ends[0]]!, boxes[ends[1]]!];
    if (redundancy === 'hsr') return ringCable(a, b, y(0.3), ringSpace / 4);
    if (!isPair || a.y !== b.y) return [edge(a, b), edge(b, a)];
    // A ring's trunk passes the other network's switch, above it on LAN A and below it on LAN B.
    const up = devices[ends[0]]!.lan === 'A' ? 1 : -1;
    const at = ({ x, y: centre, height: tall }: CentredBox, out: number) => ({
      x,
      y: centre - up * (tall / 2 + out),
    });
    return [at(a, 0), between(at(a, GAP), at(b, GAP), 0.1), between(at(a, GAP), at(b, GAP), 0.9), at(b, 0)];
  });
  const size = Math.min(22, 0.6 * bayWidth);
  return {
    devices: boxes,
    cables,
    breakers: Array.from({ length: bays }, (_, bay) => ({
      x: bayX(bay),
      y: y(0.84),
      width: size,
      height: size,
    })),
    bayWidth,
    busbarY: y(1),
  };
}
