import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pcapHeader } from '../../sim/formats/capture/pcap.ts';
import { inProcess } from './in-process.ts';

const { path, write, sigscope } = inProcess();

const scenario = (name, lines) => write(name, `version: 1\nkind: substation\n${lines}\n`);
const set = (...changes) => ['run', 'substation', ...changes.flatMap((change) => ['--set', change])];
mkdirSync(path('folder'));

test.each([
  [set('deadlineMS=3'), 'deadlineMS: unknown parameter; did you mean deadlineMs?'],
  [set('deadlineMs=0'), 'deadlineMs: 0 is out of range (0.01 to 60000 ms)'],
  [set('deadlineMs=2ms'), 'deadlineMs: expected a number, found "2ms"'],
  [set('bays=2.5'), 'bays: expected a whole number, found 2.5'],
  [set('topology=mesh'), 'topology: "mesh" is not one of star, ring'],
  [set('device=zarus'), 'device: unknown device "zarus"; did you mean zaurus?'],
  [set('height=12'), "height: this is a scheme's parameter; write it as lomos.height"],
  [set('lomos.height=4'), 'schemes[3].height: a tree of 16 leaves cannot hold one message'],
  [set('tesla.intervalMs=1'), 'tesla.intervalMs: the run has no scheme called tesla'],
  [set('bays=1'), 'bays: GOOSE needs a second bay'],
  [set('bays=32', 'mergingUnits=4', 'durationS=3600'), 'durationS: each lane would have about'],
  [set('interventions=[{atS: 9, kind: trip}]'), 'interventions[0].atS: 9 s is too late; traffic ends at 3 s'],
  [set('deadlineMs'), 'Write it as key=value.'],
  [['run', 'substation', '--schemes', 'ra,lomas'], 'schemes[1]: unknown scheme "lomas"; did you mean lomos?'],
  [['run', 'substation', '--seed', '-1'], 'seed: -1 is out of range'],
  [
    ['run', 'substation', '--require', 'latency.max<3ms'],
    'unknown field latency.max; did you mean latencyUs.max?',
  ],
  [['run', 'substation', '--pcap', 'nowhere/out.pcap'], 'nowhere/out.pcap: no such file or directory'],
  [['run', 'substaton'], 'substaton: there is no such preset or file; did you mean substation?'],
  [['run', 'missing.yaml'], 'missing.yaml: no such file or directory'],
  [['run', 'folder'], 'folder: this is a folder, not a file'],
  [['run', write('empty.yaml', '')], 'empty.yaml: the file is empty'],
  [
    ['run', write('noise.bin', Uint8Array.of(0xff, 0xfe, 0x80))],
    'noise.bin: the type of this file is unknown: it is binary data',
  ],
  [['run', write('words.txt', 'just words')], 'words.txt: the type of this file is unknown'],
  [['run', write('quiet.pcap', pcapHeader())], 'quiet.pcap: there is nothing to replay'],
  [['run', write('other.json', '{"a": 1}')], 'other.json: the type of this file is unknown'],
  [['run', write('kindless.yaml', 'seed: 1')], 'kindless.yaml: kind: is missing; choose from substation'],
  [
    ['run', write('future.yaml', 'version: 2\nkind: substation\nnew: 1')],
    'future.yaml:1: version: this Sigscope reads version 1, not 2',
  ],
  [
    ['run', write('future.json', '{"version": 2, "scenario": {"kind": "substation"}, "lanes": []}')],
    'future.json:1: version: this Sigscope reads version 1, not 2',
  ],
  [['run', scenario('syntax.yaml', 'seed: 1\nseed: 2')], 'syntax.yaml:4: not valid YAML or JSON'],
  [
    ['run', scenario('typo.yaml', 'schemes:\n  - none\n  - id: ra\n    poolToken: 5')],
    'typo.yaml:6: schemes[1].poolToken: unknown parameter; did you mean poolTokens?',
  ],
  [
    ['run', scenario('fine.yaml', 'linkMbps: 100'), '--set', 'linkMbps=0'],
    'sigscope: linkMbps: 0 is out of range',
  ],
  [
    ['run', scenario('wrong.yaml', 'capture: fine.yaml')],
    'wrong.yaml:3: capture: fine.yaml is a scenario, not a capture',
  ],
  [
    set(`device=${write('device.yaml', 'prices:\n  - op: ra.sign\n    us: fast')}`),
    'device.yaml:3: prices[0].us: expected a number, found "fast"',
  ],
  [['run', 'fine.yaml', 'device.yaml'], 'sigscope: device: device.yaml:3: prices[0].us'],
  [
    ['sweep', write('study.yaml', 'seeds: 2\nscenario:\n  kind: substation\n  bays: many'), '--out', 'swept'],
    'study.yaml:4: scenario.bays: expected a number',
  ],
  [['inspect', 'study.yaml'], 'study.yaml is a study; run it with "sigscope sweep"'],
  [['run', 'typo.yaml', '--schemes', 'ra'], 'typo.yaml:6: schemes[1].poolToken'],
  [['run', 'fine.yaml', '--pcap', './fine.yaml'], '--pcap: ./fine.yaml is an input of this run'],
  [[...set('crypto=modelled'), '--pcap', 'out.pcap'], '--pcap: a modelled run has no bytes to write'],
  [['inspect', 'typo.yaml'], 'typo.yaml:6:'],
  [['inspect', write('page.xml', '<html></html>')], 'page.xml: the type of this file is unknown: it is XML'],
  [['inspect', 'fine.yaml', '--at', '1', '--range', '250'], '--at and --range are for movement'],
  [['run', 'highway', '--schemes', 'hmac'], 'schemes[0]: HMAC does not fit this scenario'],
  [['run', 'highway', '--set', 'rateMbps=11'], 'rateMbps: 802.11p has no rate of 11'],
  [
    ['run', 'adhoc', '--set', 'interventions=[{atS: 1, kind: move, node: 1}]'],
    'interventions[0].xM: is missing',
  ],
  [['verify', 'fine.yaml'], 'fine.yaml is a scenario, not a transcript'],
  [
    [
      'verify',
      write(
        'hex.json',
        '{"scheme": "none", "publicKey": {},\n"items": [{"message": {"text": ""}, "signature": "0g"}]}',
      ),
    ],
    'hex.json:2: items[0].signature: is not hexadecimal',
  ],
  [['sign', '--scheme', 'rapid'], 'scheme: unknown scheme "rapid"'],
  [['sign', '--scheme', 'ra', '--count', '0'], 'count: 0 is out of range (1 to 1000)'],
  [['serve', '--port', '70000'], '--port: 70000 is out of range'],
  [['rn', 'substation'], 'Did you mean run?'],
])('%j exits with 2: %s', async (args, message) => {
  const { status, stdout, stderr } = await sigscope(...args);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([2, '']);
});
