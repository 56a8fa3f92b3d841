import { describe, expect, test } from 'vitest';
import { snapshotOf } from '../../app/engine/judging';
import { operations } from '../../app/engine/operations';
import { sampleSnapshot } from '../../app/engine/samples';
import { exampleEventXml, exampleQuietWeek, exampleSpoolerCrashes } from '../../app/sources/event-log/example';
import { onSide } from '../support/cases';
import { scratchFolder } from '../support/files';
import { lab } from '../support/lab';
import { dropFiles, openWindow } from '../support/window';

/** The sample's two sides, each as a snapshot of its own. */
async function imageSnapshots() {
  const { gathered } = await sampleSnapshot('new-image');
  const folder = scratchFolder();
  const save = async (side, name) => {
    const own = onSide(
      null,
      gathered.filter(({ origin }) => origin.side === side),
    );
    return operations.saveSnapshot({
      path: folder.at(name),
      snapshot: await snapshotOf(own, { parameters: {}, thresholds: {} }),
    });
  };
  return [await save('baseline', 'old.jbench'), await save('candidate', 'new.jbench')];
}

async function wizardIn() {
  const window = await openWindow();
  const { page, button, region } = window;
  const run = () => button('Run', page.getByRole('main')).click();
  return {
    ...window,
    run,
    async start(symptom) {
      await window.go('Start');
      await page.getByRole('searchbox').fill(symptom);
      await button(new RegExp(`^${symptom}`), region('Matches'))
        .first()
        .click();
    },
    async withSample(sample) {
      await button(sample).click();
      await button(/^Remove sample-/).waitFor();
      await button('Next').click();
      await run();
    },
    async withSides(paths) {
      for (const [i, path] of paths.entries()) {
        await window.willOpen(path);
        await button('Add a snapshot or file…').nth(i).click();
        await button(/^Remove /)
          .nth(i)
          .waitFor();
      }
      await button('Next').click();
    },
    concludes: (title, said) => expect.poll(() => region(title).innerText()).toMatch(said),
  };
}

describe.skipIf(!lab)('errors and changes in the window', () => {
  test('a dropped log answers what is going wrong, and a group opens its events', async () => {
    const window = await openWindow();
    const events = [
      ...exampleQuietWeek('vda01', Date.UTC(2026, 2, 2)),
      ...exampleSpoolerCrashes('vda01', Date.UTC(2026, 2, 8, 7)),
    ];
    await dropFiles(window, scratchFolder().write('vda01.xml', exampleEventXml(events)));
    await expect.poll(window.headline).toMatch(/^spoolsv.exe crashed 6 times/);
    await window.page
      .getByRole('img', { name: /over time/ })
      .locator('canvas')
      .waitFor();
    await window.inspect('triage');
    await window.tab('What changed, and when');
    await window.region('What changed, and when').scrollIntoViewIfNeeded();
    await window.inspect('triage-timeline');
    await window.page.getByRole('tab', { name: 'Errors', exact: true }).click();
    await window.button('Service Control Manager 7031', window.region('Errors')).click();
    await window.page.getByText(/^6 of \d+ events/).waitFor();
    expect(window.complaints).toEqual([]);
  });

  test('the wizards for profiles, crashes and policies gather, judge and branch', async () => {
    const window = await wizardIn();
    const snapshots = await imageSnapshots();
    await window.start('Users get a temporary profile');
    await window.withSample('Temporary profiles');
    await window.concludes('The local copy of the profile is broken', /A user got a temporary profile \(3 times\)/);
    await window.inspect('wizard-temporary-profile');
    await window.button('Start over').click();
    await window.button('Discard the answers').click();
    await window.withSample('A healthy week');
    await window.concludes('These logs show no temporary profile', /Nothing but known noise/);

    await window.start('An application or the spooler crashes');
    await window.withSample('A spooler that crashes');
    await window.concludes(
      'Printing crashes, which is nearly always a printer driver',
      /20 min after Sample Universal/,
    );
    await window.button('Next').click();
    await window.withSides(snapshots);
    await window.run();
    await window.concludes('See how the two hosts differ', /Printer driver Sample Universal PCL 6/);

    await window.start('A policy does not apply');
    await window.withSample('A GPO that cannot be read');
    await window.concludes('A GPO cannot be read', /SYSVOL/);
    expect(window.complaints).toEqual([]);
  });

  test('the wizards for images end on one page of differences, new errors and timings', async () => {
    const window = await wizardIn();
    const snapshots = await imageSnapshots();
    await window.start('It broke after an update');
    await window.withSides(snapshots);
    await window.run();
    await window.concludes(
      'The broken host logs errors that the working one does not',
      /Only on the candidate: spoolsv.exe crashed/,
    );

    await window.start('Is the new image safe');
    await window.withSides(snapshots);
    await window.run();
    await window.concludes(
      'Not yet: the new image logs errors that the old one does not',
      /What changed.*upgraded from 23.01 to 24.08.*What the candidate logs more.*spoolsv.exe.*95% interval.*Slower/s,
    );
    await window.inspect('wizard-new-image');
    await window.button('Open the result').click();
    await window.region('What changed').waitFor();
    await window.inspect('new-image');
    expect(window.complaints).toEqual([]);
  });
});
