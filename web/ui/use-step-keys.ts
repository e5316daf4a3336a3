import { usePlace } from '../platform/router.ts';
import { useKey } from './keys.ts';

/** The arrow keys step a view. So do a clicker's, unless a lesson has them for itself. */
export function useStepKeys(back: () => void, next: () => void): void {
  const alone = usePlace().params.lesson === undefined;
  useKey('ArrowLeft', 'Previous step', back);
  useKey('ArrowRight', 'Next step', next);
  useKey('PageUp', 'Previous step', back, alone);
  useKey('PageDown', 'Next step', next, alone);
}
