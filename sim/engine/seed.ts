import { count } from '../base/parameter.ts';

export const seedParam = count({
  title: 'Seed',
  min: 0,
  max: 0xffff_ffff,
  default: 1,
  description: 'Decides every random choice and every key.',
});
