import { warningsIn } from '../../sim/formats/file-notes.ts';
import { fileTypeOf } from '../../sim/formats/open-file.ts';
import { traceMovement } from '../../sim/net/movement/trace.ts';

/** A trace with the text of its warnings in place of its notes. */
export const withWarnings = ({ notes, ...trace }) => ({ ...trace, warnings: warningsIn(notes) });

export async function traceOf(content) {
  const file = new File([content], 'trace');
  const { type, start } = await fileTypeOf(file);
  return (await type.read(file, start)).trace;
}

export const read = async (content) => withWarnings(await traceOf(content));

/** A stream that makes each piece only when it is asked for. */
function streamOf(pieces) {
  const iterator = pieces[Symbol.iterator]();
  return new ReadableStream({
    pull(controller) {
      const { done, value } = iterator.next();
      if (done) controller.close();
      else controller.enqueue(typeof value === 'string' ? Buffer.from(value) : value);
    },
    cancel: () => void iterator.return?.(),
  });
}

/** A file that is never held whole. Without a size, it is never refused by a forecast. */
export const fileOf = (pieces, size = 1) => ({ size, stream: () => streamOf(pieces) });

export const vehicle = (id, x, y, more = '') => `<vehicle id="${id}" x="${x}" y="${y}" ${more}/>`;

export const person = (id, x, y, more = '') => `<person id="${id}" x="${x}" y="${y}" ${more}/>`;

export const timestep = (time, ...listed) =>
  [`<timestep time="${time}">`, ...listed, '</timestep>'].join('\n');

export const fcd = (timesteps, header = '') =>
  [`<?xml version="1.0" encoding="UTF-8"?>${header}`, '<fcd-export>', ...timesteps, '</fcd-export>', ''].join(
    '\n',
  );

export const GEO_HEADER = '<!-- <configuration><fcd-output.geo value="true"/></configuration> -->';

export const place = (node, x, y) => `$node_(${node}) set X_ ${x}\n$node_(${node}) set Y_ ${y}\n`;

export const setdest = (time, node, x, y, speed) =>
  `$ns_ at ${time} "$node_(${node}) setdest ${x} ${y} ${speed}"\n`;

/** Where a run finds a node at a time on the file's clock, to the millimetre; null if it is off the map. */
export function whereIs(trace, id, fileTimeS) {
  const movement = traceMovement(trace);
  const node = trace.ids.indexOf(id);
  const time = Math.round((fileTimeS - trace.startS) * 1e9);
  let leg = movement.first(node);
  while (leg.until <= time) leg = movement.next(node, leg);
  const along = (start, speed) => Math.round((start + (speed * (time - leg.from)) / 1e9) * 1e3) / 1e3 + 0;
  return leg.present ? [along(leg.x, leg.vx), along(leg.y, leg.vy)] : null;
}
