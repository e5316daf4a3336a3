// The output of Mbed TLS's benchmark program, and of its ports to microcontrollers.
import { notesOf, warnAssumed } from '../file-notes.ts';
import { BLOCK_BYTES, stepOf, usAt, type Line, type Timing } from './timing.ts';

/** A name, a colon and a figure, such as "295628 KiB/s", "428 private/s" or "304 ms/sign". */
const ROW = /^([\w()/ -]+?) *: +(\d+(?:\.\d+)?) +(?:(Ki?[Bb])\/s|ms\/ ?([a-z]+)|([a-z ]+)\/s)\b/;
const STEPS = /^(sign|verify|private|public|(\w+ )?handshake)$/;

/** A whole number below this has lost over a tenth of the rate by being rounded down. */
const LEAST_EXACT = 10;

export const mbedtlsTimings = (lines: Line[]): Timing[] =>
  lines.flatMap(({ line, text }): Timing[] => {
    const [, name, figure = '', kibibytes, timed, counted] = ROW.exec(text) ?? [];
    const word = timed ?? counted ?? '';
    if (name === undefined || !(kibibytes ?? STEPS.test(word))) return [];
    const value = Number(figure);
    const perS = kibibytes ? (1024 * value) / BLOCK_BYTES : timed ? 1000 / value : value;
    const isCoarse = !timed && !figure.includes('.') && value < LEAST_EXACT;
    const notes = notesOf(
      isCoarse &&
        warnAssumed(
          `Mbed TLS rounds the rate on line ${line} down to ${value}, so the true time may be up to ${Math.round(100 / (value + 1))}% shorter.`,
        ),
    );
    return [
      { line, library: 'Mbed TLS', name, step: kibibytes ? 'block' : stepOf(word), us: usAt(perS), notes },
    ];
  });
