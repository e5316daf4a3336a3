// An FCD file keeps degrees and metres in the same attributes, and small values could be either. SUMO says
// which in a header comment, but tools drop comments, and SUMO writes metres whatever it was asked for if
// the network has no projection. So the header is checked against the speeds, which are always in m/s.
import { taken, warnAssumed, type FileNote } from '../file-notes.ts';
import type { Coordinates } from './projection.ts';

/**
 * Metres driven per unit of position moved. A degree is 19 to 111 km up to latitude 80°. Metric files give
 * about 1, or some tens where a network's lengths were set apart from its drawing.
 */
const METRES_PER_DEGREE_AT_LEAST = 5000;
/** If the nodes drive less than this, rounding may hide all their movement. */
const LEAST_DRIVE_M = 20;

export class FcdUnits {
  /** What the header says, if there is one. */
  declared: 'degrees' | 'metres' | undefined;
  private fitsDegrees = true;
  private drivenM = 0;
  private moved = 0;
  private origin: Coordinates | undefined;
  private reach = 0;

  /** Takes a comment, which may hold SUMO's options. Only those that were set are written there. */
  comment(text: string): void {
    const option = /<fcd-output\.geo\s+value\s*=\s*["'](\w+)/.exec(text);
    if (option) this.option(option[1]!);
    else if (/<fcd-output\s/.test(text)) this.declared ??= 'metres';
  }

  option(geo: string): void {
    this.declared = /^(true|t|yes|on|1|x)$/i.test(geo) ? 'degrees' : 'metres';
  }

  position({ x, y }: Coordinates): void {
    if (Math.abs(x) > 180 || Math.abs(y) > 90) this.fitsDegrees = false;
    this.origin ??= { x, y };
    this.reach = Math.max(this.reach, Math.abs(x - this.origin.x), Math.abs(y - this.origin.y));
  }

  /** Takes one step of one node, with the distance that its speed implies. */
  travel(from: Coordinates, to: Coordinates, drivenM: number): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    this.moved += Math.sqrt(dx * dx + dy * dy);
    this.drivenM += drivenM;
  }

  decide(degreesAdvice: string): { geographic: boolean; notes: FileNote[] } {
    const { declared, fitsDegrees, drivenM, moved } = this;
    const speedsDecide = drivenM >= LEAST_DRIVE_M && moved > 0;
    const geographic =
      fitsDegrees && (speedsDecide ? drivenM / moved > METRES_PER_DEGREE_AT_LEAST : declared === 'degrees');
    const warnings = [];
    if (geographic && declared !== 'degrees') {
      warnings.push(
        'Read x and y as longitude and latitude: no header says so, but the speeds fit only degrees.',
      );
    } else if (!geographic && declared === 'degrees') {
      const reason = fitsDegrees ? 'the speeds fit only metres' : 'they are too large for degrees';
      warnings.push(`Read x and y as metres: the header says fcd-output.geo, but ${reason}.`);
    } else if (!declared && fitsDegrees && !speedsDecide && this.reach > 0 && this.reach < 1) {
      warnings.push(
        `Read x and y as metres, which puts every node within a metre of the first. If they are degrees, ${degreesAdvice}.`,
      );
    }
    const notes = warnings.map(warnAssumed);
    if (geographic && declared === 'degrees')
      notes.push(taken('Read x and y as longitude and latitude, as the header says.'));
    return { geographic, notes };
  }
}
