// Current devices. Their published figures are in published.ts, and derived.ts gives most other prices.
import { withDerived } from './derived.ts';
import { atClockRate, BEAGLE, copyingAt, hashCallsIn, hashingAt } from './estimates.ts';
import type { Device, Price } from './price.ts';
import { PUBLISHED } from './published.ts';

/** Post-quantum times that were published for the most similar microcontroller that has them. */
const fromCortexM4 = (mhz: number) => atClockRate(PUBLISHED['pqm4-cortex-m4'], 24, mhz);
const fromCortexM7 = (mhz: number) => atClockRate(PUBLISHED.stm32h7a, 280, mhz);

type Listed = Omit<Device, 'id' | 'name' | 'prices'> & { id: keyof typeof PUBLISHED; estimates: Price[] };

const LISTED: Listed[] = [
  {
    id: 'stm32f446',
    class: 'Microcontrollers',
    year: 2015,
    library: 'wolfSSL',
    summary: 'A 168 MHz Cortex-M4.',
    estimates: [copyingAt(168), ...fromCortexM4(168)],
  },
  {
    id: 'stm32h563',
    class: 'Microcontrollers',
    year: 2023,
    library: 'wolfSSL 5.6',
    summary: 'A Cortex-M33 at 150 MHz, without its cryptographic hardware.',
    estimates: [copyingAt(150), ...fromCortexM4(150)],
  },
  {
    id: 'stm32h753',
    class: 'Microcontrollers',
    year: 2017,
    library: 'wolfSSL 5.6',
    summary: 'A 480 MHz Cortex-M7.',
    estimates: [copyingAt(480), ...fromCortexM7(480)],
  },
  {
    id: 'esp32',
    class: 'Microcontrollers',
    year: 2016,
    library: 'wolfSSL 5.7',
    summary:
      'A 240 MHz Xtensa core with its cryptographic hardware, in a portable build whose ECDSA is slow.',
    estimates: [copyingAt(240), ...fromCortexM4(240)],
  },
  {
    id: 'imx6-quad',
    class: 'Embedded Linux',
    year: 2012,
    library: 'OpenSSL 1.0.1',
    summary: 'A 1 GHz Cortex-A9 with a library of 2014, as in old firmware.',
    estimates: [copyingAt(1000)],
  },
  {
    id: 'beagleboard-x15-openssl',
    class: 'Embedded Linux',
    year: 2015,
    library: 'OpenSSL 1.1.1',
    summary: 'The LoMoS paper’s 1.5 GHz Cortex-A15 board, with quicker ECDSA verification than the paper’s.',
    estimates: hashingAt(BEAGLE.mhz),
  },
  {
    id: 'raspberry-pi-3',
    class: 'Embedded Linux',
    year: 2016,
    library: 'OpenSSL 3',
    summary: 'A 1.2 GHz Cortex-A53.',
    estimates: [copyingAt(1200)],
  },
  {
    id: 'raspberry-pi-4',
    class: 'Embedded Linux',
    year: 2019,
    library: 'OpenSSL 3',
    summary: 'A 1.8 GHz Cortex-A72. SHA-256 and Ed25519 were timed at 1.5 GHz.',
    estimates: [copyingAt(1800)],
  },
  {
    id: 'apple-m3',
    class: 'Laptops',
    year: 2023,
    library: 'OpenSSL 3',
    summary: 'A 4.05 GHz Arm laptop.',
    estimates: [copyingAt(4050)],
  },
  {
    id: 'core-i7-13700h',
    class: 'Laptops',
    year: 2023,
    library: 'OpenSSL 3',
    summary: 'A 5 GHz x86 laptop, timed in a virtual machine.',
    estimates: [copyingAt(5000)],
  },
  {
    id: 'xeon-max-9460',
    class: 'Servers',
    year: 2023,
    library: 'OpenSSL 3',
    summary: 'A 3.5 GHz x86 server.',
    estimates: [copyingAt(3500)],
  },
];

export const CURRENT: Device[] = LISTED.map(({ estimates, ...device }) => {
  const { name, prices } = PUBLISHED[device.id];
  const calls = prices.flatMap((price) => hashCallsIn(device.library!, price));
  return { ...device, name, prices: withDerived([...prices, ...estimates, ...calls]) };
});
