import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { evidenceOf, hostEvidenceOf } from '../../app/core/evidence/evidence';
import { failure } from '../../app/core/evidence/failure';
import { formatPhrase } from '../../app/core/report/format';
import { reportSchema } from '../../app/core/report/report';
import { probePath, remedyPath } from '../../app/engine/locations';
import {
  collectors,
  diagnostics,
  helpPage,
  providers,
  readers,
  remedies,
  samples,
  sources,
  thresholds,
  wizards,
} from '../../app/engine/registry';
import { sampleSnapshot } from '../../app/engine/samples';
import { usualProbes } from '../../app/wizards/usual/probes';
import { root } from '../support/files';
import { judge } from '../support/judge';

const foldersOf = (layer) =>
  readdirSync(join(root, 'app', layer), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [entry.name] : [],
  );
const idsOf = (entries) => entries.map(({ id }) => id).sort();

/** The ids under a help page's last heading. What is in brackets there is a label or a subject. */
function documented(diagnostic, kind) {
  const [, list = ''] =
    new RegExp(`## Ids for scripts.*- ${kind}: (.*?)(\\n- |$)`, 's').exec(helpPage(diagnostic)) ?? [];
  return [...list.replace(/\(.*?\)/gs, '').matchAll(/`(.+?)`/g)].map(([, id]) => id);
}

const undocumentedIn = ({ readings, findings }) => [
  ...new Set([
    ...idsOf(readings.filter(({ id, diagnostic }) => !documented(diagnostic, 'Readings').includes(id))),
    ...idsOf(
      findings.filter(
        ({ id, diagnostic }) =>
          ![...documented(diagnostic, 'Findings'), 'not-checked', 'slower-candidate'].includes(id),
      ),
    ),
  ]),
];

test('every folder is registered under its own name', () => {
  expect(idsOf(diagnostics)).toEqual(foldersOf('diagnostics').sort());
  expect(idsOf(sources)).toEqual(foldersOf('sources').sort());
});

describe.each(diagnostics)('the diagnostic $id', async (diagnostic) => {
  const { default: cases } = await import(`../../app/diagnostics/${diagnostic.id}/cases.ts`);
  const reportOn = (gathered) => reportSchema.parse(judge(gathered, [diagnostic]));
  const outcomes = (gathered) => new Set(reportOn(gathered).findings.map(({ outcome }) => outcome));

  test('has a help page that says what is expected', () => {
    expect(helpPage(diagnostic.id)).toMatch(/^# .+## What is expected/s);
  });

  test('lists on that page the ids that its cases give', () => {
    const all = [cases, ...(cases.others ?? [])].flatMap(({ problem, healthy }) => [problem, healthy]);
    expect(all.flatMap((gathered) => undocumentedIn(reportOn(gathered)))).toEqual([]);
  });

  test('raises its problem case, with a remedy of its own', () => {
    const problems = reportOn(cases.problem).findings.filter(({ outcome }) => outcome === 'problem');
    expect(problems).not.toEqual([]);
    for (const { remedy } of problems) expect(idsOf(diagnostic.remedies)).toContain(remedy.id);
  });

  test.each(['healthy', 'nearMiss'])('judges its %s case, and raises nothing', (name) => {
    const found = outcomes(cases[name]);
    expect([found.has('ok'), found.has('problem')]).toEqual([true, false]);
  });

  test('says "unknown", with the reason and a next step, when its evidence failed', () => {
    const evidence = diagnostic.needs.map(({ id }) => evidenceOf(id, [], failure('access-denied')));
    const { findings } = reportOn([hostEvidenceOf({ name: 'vda' }, evidence)]);
    expect(findings).toMatchObject([{ outcome: 'unknown', nextStep: expect.any(Array) }]);
    expect(formatPhrase(findings[0].reason)).toContain('Access denied');
  });

  test('has the script of each remedy that names one', () => {
    expect(diagnostic.remedies.filter(({ script }) => script && !existsSync(remedyPath(script)))).toEqual([]);
  });
});

/** The path of each string in a JSON schema that is neither one of a fixed set nor of a declared kind. */
function undeclaredStrings(node, path = []) {
  if (typeof node !== 'object' || node === null) return [];
  if (node.type === 'string') return node.kind || node.enum || node.const ? [] : [path.join('.')];
  return Object.entries(node).flatMap(([key, child]) => undeclaredStrings(child, [...path, key]));
}

test.each(providers)('all text in the facts of $id has a declared kind', ({ facts }) => {
  expect(undeclaredStrings(z.toJSONSchema(facts))).toEqual([]);
});

test.each(collectors)('the probe $id has its script, and says what it does if it does more than read', (probe) => {
  expect(!probe.script || existsSync(probePath(probe.script))).toBe(true);
  expect(Boolean(probe.effectNote)).toBe(probe.effect !== 'reads');
});

test.each(collectors)('the parameters of $id are stored in a form that a retry can give again', ({ parameters }) => {
  for (const schema of Object.values(parameters.shape)) {
    const parsed = [undefined, '2', 'yes', '8h', 'a=b; c=d', 'C:\\a'].flatMap(
      (text) => schema.safeParse(text).data ?? [],
    );
    expect(parsed.map((value) => schema.parse(String(value)))).toEqual(parsed);
  }
});

describe.each(wizards)('the wizard $id', ({ first, firstWithSite = first, steps }) => {
  function exits(id) {
    const { next, skipTo, unknown, branches = [] } = steps[id];
    const doubts = Object.keys(steps).filter((other) => other.startsWith(`${id}:`));
    return [next, skipTo, unknown, ...branches.map((branch) => branch.next), ...doubts].filter(Boolean);
  }

  test('reaches every step, and no path comes back on itself', () => {
    const reached = new Set();
    function walk(id, path) {
      expect(Object.keys(steps)).toContain(id);
      expect(path).not.toContain(id);
      reached.add(id);
      for (const next of exits(id)) walk(next, [...path, id]);
    }
    for (const id of [first, firstWithSite]) walk(id, []);
    expect([...reached].sort()).toEqual(Object.keys(steps).sort());
  });

  const all = Object.values(steps);
  const runs = all.filter(({ type }) => type === 'run');
  const missingFrom = (known, named) => named.filter((name) => name !== undefined && !known.includes(name));

  test('names only probes, samples, findings and remedies that exist', () => {
    const branches = runs.flatMap((step) => step.branches);
    const findings = [...branches.map(({ finding }) => finding), ...runs.flatMap(({ despite = [] }) => despite)];
    expect([
      ...missingFrom(idsOf(collectors), idsOf(runs.flatMap(({ probes }) => probes))),
      ...missingFrom(
        idsOf(samples),
        all.flatMap((step) => step.samples ?? []),
      ),
      ...missingFrom(['slower-candidate', ...diagnostics.flatMap(({ id }) => documented(id, 'Findings'))], findings),
      ...missingFrom(
        idsOf(remedies),
        branches.map(({ remedy }) => remedy),
      ),
    ]).toEqual([]);
  });

  test('passes each answer on to a run that takes it, and each run gets what it names', () => {
    const asked = all.flatMap(({ parameter, questions = [] }) => parameter ?? questions.map((one) => one.parameter));
    const passed = runs.flatMap((step) => {
      const { on = [], probes, parameters = [], thresholds: named = [] } = step;
      const takers = [...collectors.filter(({ id }) => idsOf(probes).includes(id)), ...readers];
      const taken = takers.flatMap((source) => Object.keys(source.parameters.shape));
      const files = probes.flatMap(({ given }) => given ?? []);
      const fixed = probes.flatMap((probe) => Object.keys(probe.parameters ?? {}));
      expect([
        ...missingFrom(
          Object.keys(steps).filter((id) => ['evidence', 'run'].includes(steps[id].type)),
          on,
        ),
        ...missingFrom(taken, [...parameters, ...files, ...fixed]),
        ...missingFrom(Object.keys(thresholds), named),
      ]).toEqual([]);
      return [...parameters, ...files, ...named];
    });
    expect(new Set(passed)).toEqual(new Set(asked));
  });
});

test('the usual probes exist', () => {
  expect(idsOf(collectors)).toEqual(expect.arrayContaining(Object.values(usualProbes).flat()));
});

test.each(samples)('the ids in the sample $id are all in the manual', async ({ id }) => {
  expect(undocumentedIn((await sampleSnapshot(id)).report)).toEqual([]);
});
