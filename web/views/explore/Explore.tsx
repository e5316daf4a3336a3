import { useEffect, useLayoutEffect } from 'react';
import { QUESTIONS } from '../../../sim/features/explore/questions.ts';
import type { LabStore } from '../../state/store.ts';
import { go, usePlace, type PageAddress } from '../../platform/router.ts';
import { FITS } from './address.ts';
import { Fits } from './Fits.tsx';
import { keepWorkers } from './pool.ts';
import { Sweeps } from './Sweeps.tsx';
import './explore.css';
import './form.css';

/** The sweep that the bare address #explore leads to. */
let last: Pick<PageAddress, 'detail' | 'params'> = { detail: QUESTIONS[0]!.id, params: {} };

const toSweep = () => go('explore', last.detail, last.params);

function follow({ view, detail, params }: PageAddress): void {
  if (view !== 'explore' || detail === FITS) return;
  const own = Object.entries(params).filter(([name]) => !['run', 'lesson', 'slide'].includes(name));
  if (detail !== undefined) last = { detail, params: Object.fromEntries(own) };
  else go('explore', last.detail, { ...last.params, ...params }, 'replace');
}

export function Explore({ lab }: { lab: LabStore }) {
  const place = usePlace();
  useLayoutEffect(() => follow(place), [place]);
  useEffect(keepWorkers, []);
  const { view, detail, params } = place;
  if (view !== 'explore' || detail === undefined) return null;
  return detail === FITS ? (
    <Fits {...{ lab, params }} onSweep={toSweep} />
  ) : (
    <Sweeps {...{ lab, detail, params }} />
  );
}
