// Set-up for the second run of these tests: an engine that finds the probe invalid.
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';

const probe = readFileSync(new URL('../../wasm/probe.wasm', import.meta.url));
const { validate } = WebAssembly;
vi.spyOn(WebAssembly, 'validate').mockImplementation((bytes) => !probe.equals(bytes) && validate(bytes));
