// `npm run build`, and with --if-changed npm's `prepare` step, which `npx sigscope` also runs in a checkout.
import { build, ensureBuilt, ensureInstalled } from './setup.mjs';

if (process.argv.includes('--if-changed')) {
  await ensureBuilt();
} else {
  await ensureInstalled();
  await build();
}
