import { engines } from './engines.js';
import { check, finish, tests } from './steps.js';

const script = (title, ...args) => check(title, 'npm', 'run', '--silent', ...args);

script('The manifest and the reference are current', 'check:manifest');
script('The wrappers are generated', 'build', 'wrappers');
script('Formatting', 'check:format');
script('ESLint', 'check:lint');
script('tsc', 'check:types');
// Its CSS rule is off: that parser predates nesting and logical values, and misreads interpolated tokens.
script('lit-analyzer', 'check:templates');
tests('npm test', 'npm', 'test', '--', ...Object.keys(engines).map((name) => `--engine=${name}`), 'test');
finish();
