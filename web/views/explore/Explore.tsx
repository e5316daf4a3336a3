// When does each scheme win? The view has two modes: a sweep, and "What fits?".
import { useEffect } from 'react';
import type { LabStore } from '../../state/store.ts';
import { exploreAddress, type ExploreAddress } from './address.ts';
import { Fits } from './Fits.tsx';
import { keepWorkers } from './sweeps.ts';
import { Sweeps } from './Sweeps.tsx';
import './explore.css';

export const addressSchema = exploreAddress;

export default function Explore(props: { lab: LabStore; address: ExploreAddress }) {
  useEffect(keepWorkers, []);
  return props.address.detail === 'fits' ? <Fits {...props} /> : <Sweeps {...props} />;
}
