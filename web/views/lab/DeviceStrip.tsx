// Gives the winner of the same run on devices from a microcontroller to a laptop. A click switches to one.
import { sum } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { useEffect, useState } from 'react';
import { deviceById } from '../../../sim/auth/devices/built-in.ts';
import { messageOf } from '../../../sim/base/message-of.ts';
import { duration, number } from '../../../sim/base/wording.ts';
import { findNamed } from '../../../sim/run/attachments.ts';
import type { DeviceChoice } from '../../../sim/run/common-params.ts';
import type { Result } from '../../../sim/run/result.ts';
import { call, stopWorkers } from '../../platform/client.ts';
import { portableRun } from '../../state/portable.ts';
import type { LabStore, Shown } from '../../state/store.ts';
import { asText } from '../../ui/colors.ts';
import { pluginChange } from '../../platform/plugins.ts';
import './device-strip.css';

/** The built-in devices in the strip, with names that a newcomer can place. */
const TITLES: Record<string, string> = {
  stm32f446: 'Cortex-M4 MCU',
  stm32h753: 'Cortex-M7 MCU',
  'beagleboard-x15': 'LoMoS paper’s board',
  'raspberry-pi-4': 'Raspberry Pi 4',
  'apple-m3': 'Apple M3 laptop',
};

/** The other runs wait this long, in case a slider is still moving. */
const DELAY_MS = 600;
/** A run with more events, or with more bytes in its files, is repeated only on request. */
const MOST_EVENTS = 500_000;
const MOST_FILE_BYTES = 5e6;

/** `lane` is absent if no scheme wins, and `refusal` says why the run could not be made. */
interface Standing {
  lane?: number;
  meanUs?: number;
  close?: boolean;
  refusal?: string;
}

function standingIn({ verdict, lanes }: Result): Standing {
  const lane = lanes.findIndex(({ label }) => label === verdict.winner);
  const { close } = verdict;
  return lane < 0 ? { close } : { lane, meanUs: lanes[lane]!.latencyUs.mean!, close };
}

/** By scenario and device, so that switching between the devices computes nothing again. */
const standings = new LRUCache<string, Standing>({ max: 100 });

/** A run that gives its roles or lanes their own devices has no one device to replace. Unsigned lanes never win. */
export const hasOneDevice = ({ scenario: { devices, schemes }, result }: Shown): boolean =>
  Object.keys(devices).length === 0 &&
  schemes.every((lane) => !lane.device && !lane.devices) &&
  result.lanes.some(({ coveredBits }) => coveredBits !== 0);

interface Props {
  lab: LabStore;
  run: Shown;
  colors: string[];
}

export function DeviceStrip({ lab, run, colors }: Props) {
  const { device: current, deviceSpeed } = run.scenario;
  const { wanted, files } = lab.getState();
  const isCurrent = (device: DeviceChoice) => JSON.stringify(device) === JSON.stringify(current);
  // The run's own device stays in the strip after a click, so that the user can go back to it.
  const [own, setOwn] = useState<DeviceChoice>();
  if (!Object.keys(TITLES).some(isCurrent) && !(own && isCurrent(own))) setOwn(current);
  const devices = [...Object.keys(TITLES), ...(own ? [own] : [])];

  const scenario = JSON.stringify([
    { ...portableRun(run).scenario, device: undefined },
    run.files,
    pluginChange.getState().count,
  ]);
  const keyOf = (device: DeviceChoice) => scenario + JSON.stringify(device);
  const isFinished = run.done === 1 && wanted === run.written;
  const [askedFor, setAskedFor] = useState<string>();
  const fileBytes = sum(run.files, ({ name }) => findNamed(files, name)?.size);
  const mustAsk = (run.events > MOST_EVENTS || fileBytes > MOST_FILE_BYTES) && askedFor !== scenario;

  // Each answer renders the strip again, which starts the run on the next device.
  const [answered, setAnswered] = useState<string>();
  const next = devices.find((device) => !isCurrent(device) && !standings.has(keyOf(device)));
  const nextKey = isFinished && !mustAsk && next ? keyOf(next) : undefined;
  const currentKey = keyOf(current);
  useEffect(() => {
    if (isFinished) standings.set(currentKey, standingIn(run.result));
  }, [isFinished, currentKey, run.result]);
  useEffect(() => {
    if (!nextKey) return;
    const controller = new AbortController();
    const { signal } = controller;
    async function compute(key: string) {
      const standing = await call(
        'devices.resultOf',
        [{ written: { ...run.written, device: next }, files }],
        {
          signal,
        },
      ).then(standingIn, (error: unknown) => ({ refusal: messageOf(error) }));
      if (signal.aborted) return;
      standings.set(key, standing);
      setAnswered(key);
    }
    const timer = setTimeout(() => void compute(nextKey), answered?.startsWith(scenario) ? 0 : DELAY_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The key identifies the scenario, its files and the device.
  }, [nextKey]);

  // The worker holds a copy of the run's files, so it ends when it has nothing left to do.
  const isComplete = next === undefined;
  useEffect(() => () => stopWorkers('devices'), [isComplete]);

  function answerFor(device: DeviceChoice) {
    const standing =
      isCurrent(device) && run.done === 1 ? standingIn(run.result) : standings.get(keyOf(device));
    if (!standing) return <span>{mustAsk && !isCurrent(device) ? 'Not computed' : '…'}</span>;
    const { lane, meanUs, close, refusal } = standing;
    const doubt = close && (
      <i title="The winner could change with the seed, or within the error of the estimated prices">
        {' '}
        · close
      </i>
    );
    if (lane === undefined)
      return (
        <span title={refusal}>
          {refusal ? 'Cannot run' : 'No scheme wins'}
          {doubt}
        </span>
      );
    return (
      <span>
        <b style={{ color: asText(colors[lane]!) }}>{run.lanes[lane]!.label}</b>{' '}
        <span className="mean">{duration(meanUs!)}</span>
        {doubt}
      </span>
    );
  }

  return (
    <div className="device-strip" role="group" aria-label="Winner by device" aria-busy={!!nextKey}>
      <span>
        Winner by device{deviceSpeed !== 1 && `, at ${number(deviceSpeed)}× speed`}
        {mustAsk && next && (
          <button className="link" onClick={() => setAskedFor(scenario)}>
            Compute
          </button>
        )}
      </span>
      {devices.map((device, i) => {
        const { name } = typeof device === 'string' ? deviceById(device) : device;
        return (
          <button
            key={i}
            aria-current={isCurrent(device)}
            title={`Run on ${name}`}
            onClick={() => void lab.change({ device })}
          >
            <small>{(typeof device === 'string' && TITLES[device]) || name}</small> {answerFor(device)}
          </button>
        );
      })}
    </div>
  );
}
