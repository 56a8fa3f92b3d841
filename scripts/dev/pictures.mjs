// npm run pictures: takes the manual's screenshots again, from the samples.
import { join } from 'node:path';
import { startLab } from './lab/targets.mjs';
import { installLab } from './lab/tools.mjs';
import { build, installPackages, main, root } from './workspace.mjs';

const samples = {
  morning: 'A site in the morning',
  user: 'One user’s slow logons',
  logon: 'A dead home directory',
  comparison: 'The cost of a patch',
};

/** @param {import('playwright-core').Page} page */
async function takeAll(page) {
  const click = (/** @type {string | RegExp} */ name) => page.getByRole('button', { name }).first().click();
  async function take(/** @type {string} */ name) {
    await page.mouse.move(0, 0);
    // Charts are drawn when their code has loaded.
    await page.waitForTimeout(1500);
    await page.screenshot({ path: join(root, 'docs', 'pictures', `${name}.png`) });
  }
  await page.getByRole('searchbox').waitFor();
  await take('start');
  await click('A VDA won’t register');
  await click('A fleet with three causes');
  await page.getByRole('button', { name: /^Remove sample/ }).waitFor();
  await click(/^Next$/);
  await page.getByRole('main').getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('region', { name: 'Findings' }).waitFor();
  await take('vda');
  for (const [name, title] of Object.entries(samples)) {
    await click(/^Start$/);
    await click(new RegExp(`^Sample: ${title}`));
    await page.getByRole('tabpanel').waitFor();
    await take(name);
  }
  await click('Share…');
  await page.getByRole('checkbox', { name: 'Redact names' }).check();
  await take('share');
}

await main(async () => {
  installPackages();
  build();
  installLab();
  const lab = await startLab();
  try {
    Object.assign(process.env, lab.env);
    await (await import('./bench/window.mjs')).withWindow([], takeAll);
  } finally {
    lab.stop();
  }
});
