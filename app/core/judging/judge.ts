import { uniqueBy } from '../collections';
import { compareReadings, comparisonThresholds } from '../comparison/compare';
import { doubtAbout, slowdownIn } from '../comparison/unjudged';
import { comparisonHeadline, confounderWarnings, costs, withHostsNamed } from '../comparison/wording';
import type { HostEvidence, Side } from '../evidence/evidence';
import { explainFailure } from '../evidence/failure';
import { byUrgency, type Finding, type FindingDraft, urgency } from '../report/finding';
import { formatPhrase } from '../report/format';
import { joined, listed, say } from '../report/phrase';
import { metricKey } from '../report/reading';
import { type Comparison, type Report, type ReportError, type Warning, warningOf } from '../report/report';
import type { Phrase } from '../report/value';
import { isDigest } from '../sources/digest';
import { isProblem } from './check';
import type { Diagnostic } from './diagnostic';
import { fleetHeadline } from './fleet-headline';
import type { Steps } from './judge-section';
import {
  compareSection,
  completed,
  judgedAmong,
  judgeSection,
  resolve,
  type Section,
  type ThresholdValues,
} from './judge-section';
import { withVerdict } from './verdict';

/** In the order in which their sources were asked for, which puts a companion probe's last. */
function inAskedOrder(diagnostics: Diagnostic[], gathered: HostEvidence[]): Diagnostic[] {
  const asked = gathered.flatMap(({ evidence }) => evidence.map(({ sourceId }) => sourceId));
  const position = ({ needs }: Diagnostic): number =>
    asked.findIndex((id) => needs.some((one) => one.id === id || (isDigest(one) && one.of.id === id)));
  return diagnostics.toSorted((a, b) => position(a) - position(b));
}

/** The one with the worst problem, or else the first that had something to judge. */
function leadAmong(sections: Section[]): Section | undefined {
  function concern(section: Section): number {
    const findings = judgedAmong(section.findings);
    if (findings.every(({ outcome }) => outcome === 'not-applicable')) return urgency('not-applicable');
    return Math.min(urgency('unknown'), ...new Set(findings.map(urgency)));
  }
  return sections.filter(({ findings }) => judgedAmong(findings).length > 0).sort((a, b) => concern(a) - concern(b))[0];
}

/** The headlines of all the sections that find a problem in the comparison, or else the first that there is. */
function explanationIn(sections: Section[]): Phrase | undefined {
  const sick = sections.filter(({ findings }) => findings.some((one) => one.origin === null && isProblem(one)));
  const headlines = sick.flatMap(({ headline }) => (headline ? [headline] : []));
  return headlines.length > 0 ? joined(headlines, ' ') : sections.find(({ headline }) => headline)?.headline;
}

/** A comparison is not clear merely because no diagnostic spoke of it. */
function unjudgedFindings(sections: Section[], comparison: Comparison): Finding[] {
  const silent = sections.filter(({ findings }) => findings.every(({ origin }) => origin !== null));
  const about = (section: Section | undefined, draft: FindingDraft | null): Finding[] =>
    section && draft ? [completed(draft, section.diagnostic, [])] : [];
  const slowdowns = silent.flatMap((section) => {
    const own = new Set(section.readings.map(metricKey));
    return about(section, slowdownIn(costs(comparison).filter((one) => own.has(metricKey(one)))));
  });
  return slowdowns.length > 0 || silent.length < sections.length || sections.some(({ headline }) => headline)
    ? slowdowns
    : about(sections[0], doubtAbout(comparison.differences, comparison.minimumEffectPercent));
}

/** A comparison's headline is about the gap. It must not pass over the problems that decide the verdict. */
function problemsOnSides({ origins, findings }: Pick<Report, 'origins' | 'findings'>): Phrase {
  const problems = findings.filter(isProblem).sort(byUrgency);
  const sides = new Map(origins.map(({ name, side }) => [name, side]));
  const on = (side: Side | undefined): Finding[] => problems.filter(({ origin }) => sides.get(origin ?? '') === side);
  const shared = new Set(on('baseline').map(({ id }) => id));
  const worst = on('candidate').find(({ id }) => !shared.has(id));
  if (problems.length === 0 || on(undefined).length > 0) return [];
  if (worst) return say` On the candidate: ${worst.title}.`;
  const checks = uniqueBy(
    problems.map(({ check }) => check),
    formatPhrase,
  );
  const where = on('candidate').length > 0 ? ['Both sides have problems'] : ['Only the baseline has problems'];
  return say` ${where}: ${listed(checks, 3)}.`;
}

function errorsOf({ origin, evidence, failure }: HostEvidence): ReportError[] {
  const failures = [failure, ...evidence.map((one) => one.failure)].filter((one) => one !== null);
  // A host that cannot be reached fails every probe in the same way, and is reported once.
  return uniqueBy(failures, (one) => JSON.stringify(one)).map((one) => ({
    origin: origin.name,
    cause: one.cause,
    ...explainFailure(one),
  }));
}

function warningsOf({ origin, evidence }: HostEvidence): Warning[] {
  return evidence.flatMap(({ warnings }) => warnings.map((caveat) => warningOf(origin.name, caveat)));
}

/**
 * Turns evidence into a report, with a comparison if any origin has a side. `warnings` are those that no evidence holds.
 * After a cancel, what is left counts as not checked.
 */
export function* judging(
  gathered: HostEvidence[],
  diagnostics: Diagnostic[],
  thresholds: ThresholdValues = {},
  warnings: Warning[] = [],
  isHealthCheck = false,
): Steps<Report> {
  const origins = gathered.map(({ origin }) => origin);
  const sections: Section[] = [];
  for (const diagnostic of inAskedOrder(diagnostics, gathered)) {
    const section = yield* judgeSection(diagnostic, gathered, thresholds);
    if (section.findings.length > 0) sections.push(section);
  }
  const readings = sections.flatMap((section) => section.readings);

  const minimumEffectPercent = resolve(comparisonThresholds, thresholds)['minimum-effect'];
  const comparison = origins.some(({ side }) => side)
    ? { differences: compareReadings(readings, origins, minimumEffectPercent), minimumEffectPercent }
    : null;

  const whole = comparison
    ? sections.map((section) => compareSection(section, comparison, gathered, thresholds))
    : sections;
  const parts = {
    origins,
    findings: [
      ...whole.flatMap(({ findings }) => findings),
      ...(comparison ? unjudgedFindings(whole, comparison) : []),
    ],
    warnings: uniqueBy(
      [...gathered.flatMap(warningsOf), ...(comparison ? confounderWarnings(comparison) : []), ...warnings],
      (warning) => JSON.stringify(warning),
    ),
    errors: gathered.flatMap(errorsOf),
  };
  const lead = comparison ? undefined : leadAmong(sections);
  const found = comparison
    ? [...(explanationIn(whole) ?? comparisonHeadline(comparison)), ...problemsOnSides(parts)]
    : lead && isHealthCheck
      ? fleetHeadline(parts.findings, origins.length, lead.summary)
      : (lead?.summary ?? null);

  const { verdict, headline } = withVerdict(found, parts);
  return {
    verdict,
    headline: withHostsNamed(headline, origins),
    ...parts,
    lead: (!isHealthCheck && lead?.diagnostic.id) || null,
    sections: sections.map(({ diagnostic: { id, title, page = false }, summary }) => ({
      diagnostic: id,
      title,
      summary,
      page,
    })),
    readings,
    views: whole.flatMap(({ views }) => views),
    surveys: sections.flatMap(({ surveys }) => surveys),
    comparison: comparison && {
      ...comparison,
      differences: uniqueBy(
        [...whole.flatMap(({ differences = [] }) => differences), ...comparison.differences],
        metricKey,
      ),
    },
  };
}
