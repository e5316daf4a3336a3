import { BytesChart } from '../charts/BytesChart.tsx';
import { LatencyChart } from '../charts/LatencyChart.tsx';
import { ReserveChart } from '../charts/ReserveChart.tsx';
import type { ChartSet } from './world-view.ts';

/** The charts that every kind of scenario has. */
export const COSTS: ChartSet = { name: 'Time and cost', charts: [LatencyChart, BytesChart, ReserveChart] };
