import type { Caution } from '../../../sim/auth/traits.ts';

export const CautionBadge = ({ caution }: { caution: Caution | null }) =>
  caution && (
    <b className="caution" title={caution.reason}>
      {caution.level}
    </b>
  );
