import { dirname } from 'node:path';
import { appModule, examplesOf, generated } from './generated.mjs';
import { peerPython } from './peers.mjs';
import { cliPath, median, race, reportMemory, timeProcess } from './race.mjs';
import { withWindow } from './window.mjs';

const [hostsASide, minutes, plantedRatio] = [100, 14 * 1440, 1.2];

/**
 * A folder with a Performance Monitor log of five counters for each host.
 * @param {string} side
 * @param {number} cost
 */
async function fleet(side, cost) {
  const { driftingNoise, exampleCounterLog, examplePaths, workingDay } = await examplesOf('counter-log');
  const random = (await appModule('core/statistics/random')).seededRandom(100 * cost);
  let path = '';
  for (let n = 0; n < hostsASide; n++) {
    const [crowd, noise] = [driftingNoise(random, 0.1), driftingNoise(random, 0.08)];
    /** @param {number} utcMs */
    function valuesAt(utcMs) {
      const users = Math.round(60 * workingDay(utcMs) * crowd());
      return {
        [examplePaths.cpu]: Math.min(100, cost * (4 + 0.8 * users) * noise()),
        [examplePaths.users]: users,
        'System\\Context Switches/sec': (2000 + 900 * users) * noise(),
        'Memory\\Available MBytes': Math.round(60_000 - 500 * users * noise()),
        'PhysicalDisk(_Total)\\Avg. Disk sec/Transfer': 0.002 * noise(),
      };
    }
    path = await generated(`${side}/${side}${n}.csv`, async (append) =>
      append(Buffer.from(exampleCounterLog(`${side}${n}`, { minutes, valuesAt }))),
    );
  }
  return dirname(path);
}

const polars = `
import glob, sys, polars
def hourly(path):
    log = polars.scan_csv(path, null_values=' ')
    time, *counters = log.collect_schema().names()
    hour = polars.col(time).str.to_datetime('%m/%d/%Y %H:%M:%S%.3f').dt.truncate('1h')
    return log.group_by(hour).agg(polars.col(counters).mean(), polars.len())
logs = polars.collect_all([hourly(path) for folder in sys.argv[1:] for path in glob.glob(folder + '/*.csv')])
print(sum(log['len'].sum() for log in logs))`;

/**
 * In the page: the milliseconds from a press of a zoom button to the frame after the chart's next drawing.
 * @param {string} label
 * @returns {Promise<number>}
 */
function timeZoom(label) {
  const { prototype } = CanvasRenderingContext2D;
  const { stroke } = prototype;
  const [start, chart] = [performance.now(), document.querySelector('figure')];
  return new Promise((resolve) => {
    Object.assign(prototype, {
      stroke() {
        prototype.stroke = stroke;
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      },
    });
    chart?.querySelector(`[aria-label="${label}"]`)?.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  });
}

const figuresText = () => [...document.querySelectorAll('h1, table')].map(({ textContent }) => textContent).join();

/** @param {string[]} folders */
const inWindow = (folders) =>
  withWindow(folders, async (page) => {
    await page.getByRole('navigation').getByRole('button', { name: 'Compare' }).click();
    for (const [i] of folders.entries()) {
      await page.getByRole('button', { name: 'Add a folder…' }).nth(i).click();
      await page
        .getByRole('button', { name: /^Remove (old|new)$/ })
        .nth(i)
        .waitFor();
    }
    const start = performance.now();
    await page.getByRole('main').getByRole('button', { name: 'Run and compare' }).click();
    await page.locator('figure canvas').first().waitFor();
    console.log(`\nIn the window: ${((performance.now() - start) / 1000).toFixed(1)} s to the chart`);
    const [redraws, figures] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    for (const label of [...new Array(5).fill('Zoom in'), ...new Array(4).fill('Zoom out')]) {
      await page.waitForTimeout(500);
      const [shown, pressed] = [await page.evaluate(figuresText), performance.now()];
      redraws.push(await page.evaluate(timeZoom, label));
      while ((await page.evaluate(figuresText)) === shown) await page.waitForTimeout(50);
      figures.push(performance.now() - pressed);
    }
    for (const [name, times] of Object.entries({ 'A zoom redraws': redraws, 'Its figures follow': figures }))
      console.log(`  ${name}: median ${Math.round(median(times))} ms, longest ${Math.round(Math.max(...times))} ms`);
  });

export default async function counters() {
  const python = peerPython();
  const [baseline, candidate] = [await fleet('old', 1), await fleet('new', plantedRatio)];
  let peakMb = 0;
  const args = [...reportMemory, cliPath, 'compare', '--baseline', baseline, '--candidate', candidate];
  const ours = () =>
    timeProcess(process.execPath, args, (output) => {
      peakMb = Math.max(peakMb, Number(/Peak MB (\d+)/.exec(output)?.[1]));
      return Math.abs(Number(/candidate uses ([\d.]+)×/.exec(output)?.[1]) - plantedRatio) < 0.015;
    });
  const theirs = () =>
    timeProcess(python, ['-c', polars, baseline, candidate], (output) => Number(output) === 2 * hostsASide * minutes);
  await race('200 hosts, 14 days by the minute, 5 counters', { Jumpbench: ours, polars: theirs }, 3);
  console.log(`  Peak memory: ${peakMb} MB`);
  await inWindow([baseline, candidate]);
}
