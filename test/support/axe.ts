import axe from 'axe-core';
import { networkQuiet } from './network.js';
import { sweep } from './sweep.js';

/** What axe finds on a Playwright page, a line for each place. */
export async function violationsOn(page) {
  await networkQuiet(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

/** Each theme with each system scheme that changes it. */
export const LOOKS = sweep([
  ['', 'light'],
  ['', 'dark'],
  ['light', 'dark'],
  ['dark', 'light'],
  ['terminal', 'light'],
  ['high-contrast', 'light'],
  ['high-contrast', 'dark'],
  ['shadcn', 'light'],
  ['shadcn', 'dark'],
]);
