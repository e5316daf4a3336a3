// Where each device stands: the station level on top, then a column for each bay down to the busbar.
import type { StationScene } from '../../../../../sim/kinds/substation/station.ts';
import type { CentredBox } from '../pen.ts';

const MARGIN = 8;
const GAP = 8;
const HOST = { width: 108, height: 46 };

export interface StationLayout {
  /** Indexed by node. */
  devices: CentredBox[];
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

export function layOut({ devices, bays }: StationScene, width: number, height: number): StationLayout {
  const bayWidth = (width - 2 * MARGIN) / bays;
  const bayX = (bay: number) => MARGIN + (bay + 0.5) * bayWidth;
  const y = (share: number) => 26 + share * (height - 52);
  const hostsIn = (bay: number | null) =>
    devices.filter((device) => device.role !== 'switch' && device.bay === bay);

  const station = { x: width / 2, y: y(0), width: 112, height: 32 };
  const stationDevices = hostsIn(null);
  const onLeft = Math.ceil(stationDevices.length / 2);
  const side = (width - station.width) / 2 - 3 * MARGIN;
  // With more than one device on a side, the station switch drops a little so that their cables fan out.
  const stationRow = [
    ...row(onLeft, MARGIN, side, y(0), Infinity),
    ...row(stationDevices.length - onLeft, width - MARGIN - side, side, y(0), Infinity),
  ];
  if (stationDevices.length > 2) station.y = y(0.16);

  const boxes = devices.map((device): CentredBox => {
    const { role, bay } = device;
    if (bay === null) return role === 'switch' ? station : stationRow[stationDevices.indexOf(device)]!;
    if (role === 'switch')
      return { x: bayX(bay), y: y(0.33), width: Math.min(62, 0.7 * bayWidth), height: 24 };
    const hosts = hostsIn(bay);
    return row(hosts.length, MARGIN + bay * bayWidth, bayWidth, y(0.6), 1.7 * HOST.width)[
      hosts.indexOf(device)
    ]!;
  });
  const size = Math.min(22, 0.6 * bayWidth);
  return {
    devices: boxes,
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
