// How streams that are routed, simulated, counted in 32 bits or named alike replay.
import { describe, expect, test } from 'vitest';
import { openFile } from '../../sim/formats/open-file.ts';
import { prepare } from '../../sim/scenarios/prepare.ts';
import { recordPcap } from '../../sim/scenarios/recording.ts';
import { Run } from '../../sim/scenarios/run.ts';
import { run } from '../../sim/index.ts';
import { apdu, goosePdu, pcap, pdusOf, readCapture, svPdu } from '../formats/builders.ts';
import { apduWith, framed, ipv6, routed, session, udp } from '../formats/carrier-builders.ts';

const captureOf = (frames, stepNs = 1e6) =>
  new File([pcap(frames.map((frame, i) => ({ frame, ns: i * stepNs })))], 'bus.pcap');
const pdus = [0, 1, 2].map((sqNum) => goosePdu({ sqNum }));

async function setupOf(file, scheme, set = {}) {
  return (await prepare({ file: await openFile(file) }, { schemes: [scheme], set })).setup;
}
