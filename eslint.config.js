import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

const PORTABLE = 'sim/ runs in Node, pages and workers alike, so it uses no DOM and no Node API.';
const PURE = 'A run is a pure function of its inputs: use the simulated clock and the seeded random streams.';
const INEXACT = 'Its last bit differs between JavaScript engines: use sim/base/math.ts or a product.';

/** Not part of the language, but the same in every host and free of side effects. */
const EVERYWHERE = [
  'TextDecoder',
  'TextEncoder',
  'atob',
  'btoa',
  'structuredClone',
  'WebAssembly',
  'File',
  'ReadableStream',
  'DecompressionStream',
  'TransformStream',
];
const hostGlobals = Object.keys({ ...globals.browser, ...globals.worker, ...globals.node })
  .filter((name) => !EVERYWHERE.includes(name))
  .concat('globalThis');

/** What ECMAScript calls implementation-approximated. Math.sqrt is exact. */
const INEXACT_MATH = `acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot
  log log10 log1p log2 pow sin sinh tan tanh`.split(/\s+/);

/** `**` is Math.pow by another name, except on BigInts; powers of two and squares are exact. */
const EXACT_POWER = [
  '[left.value=2]',
  '[right.value=2]',
  '[left.bigint]',
  '[right.bigint]',
  '[left.callee.name="BigInt"]',
  '[right.callee.name="BigInt"]',
].join(', ');

const simRules = {
  'no-restricted-globals': [
    'error',
    ...hostGlobals.map((name) => ({ name, message: /^(performance|crypto)$/.test(name) ? PURE : PORTABLE })),
  ],
  'no-restricted-imports': [
    'error',
    {
      paths: builtinModules.map((name) => ({ name, message: PORTABLE })),
      patterns: [{ regex: '^(node:|react(-dom)?($|/))', message: PORTABLE }],
    },
  ],
  'no-restricted-properties': [
    'error',
    { object: 'Math', property: 'random', message: PURE },
    { object: 'Date', property: 'now', message: PURE },
    ...INEXACT_MATH.map((property) => ({ object: 'Math', property, message: INEXACT })),
  ],
  'no-restricted-syntax': [
    'error',
    { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: PURE },
    { selector: `BinaryExpression[operator="**"]:not(${EXACT_POWER})`, message: INEXACT },
  ],
};

export default defineConfig(
  globalIgnores(['dist', '.cache', 'test-results']),
  { linterOptions: { reportUnusedDisableDirectives: 'error' } },
  js.configs.recommended,
  {
    ignores: ['tests/**', 'examples/**', 'public/**', '*.js'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // The compiler checks names, in scripts too.
      'no-undef': 'off',
      // With noUncheckedIndexedAccess, `!` is how a loop says that its index is in range.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
    },
  },
  {
    files: ['tests/**/*.{ts,tsx,js,mjs}'],
    extends: [ts.configs.recommended],
    // Journeys hold code for the page as well. No compiler checks the names in tests.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { 'no-undef': 'error' },
  },
  { files: ['web/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  { files: ['sim/**/*.ts'], rules: simRules },
);
