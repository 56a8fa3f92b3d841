import { groupBy } from '../../core/collections';
import { ok } from '../../core/judging/basis';
import type { Judgement } from '../../core/judging/diagnostic';
import type { FindingDraft } from '../../core/report/finding';
import { counted, durationMs, freeText, product, say, term } from '../../core/report/phrase';
import { atLeast, exactReading } from '../../core/report/reading';
import { advice, problem } from '../../core/report/remedy';
import { removed } from '../../core/sharing/secrets';
import { sum } from '../../core/statistics/summary';
import { settingNamed } from '../../sources/ica/settings';
import type { LaunchFacts } from '../../sources/launch-check/facts';
import { settingValue } from './ica-judgement';

const stepNames = {
  configuration: 'Configuration',
  challenge: 'Ways to log on',
  logon: 'Logon',
  list: 'Application list',
  'launch-status': 'Launch status',
  'ica-file': 'ICA file',
  logoff: 'Logoff',
};

const readLog = advice(
  'read-storefront-log',
  'Find the reason on the StoreFront server',
  'Read the log Citrix Delivery Services on the StoreFront server at the time of the check, and the controller’s Application log.',
);
const checkChain = advice(
  'check-chain',
  'Find the broken link',
  'Run the probe storefront on each server of the group. The website must forward the header, and the store’s DLL must copy it.',
);
const watchBrokers = advice(
  'watch-brokers',
  'Find the controller that is slow',
  'StoreFront waits for every site’s controller. Run broker-watch on each, with the same account.',
);
export const checkRemedies = [readLog, checkChain, watchBrokers];

function valueFindings({ expected, ica }: LaunchFacts): FindingDraft[] {
  return (ica ? expected : []).map(([name, wanted]) => {
    const found = settingNamed(ica ?? [], name)?.value;
    const common = { id: 'ica-value', check: [product(name)], subject: product(name) };
    if (found?.includes(removed))
      return {
        ...common,
        outcome: 'unknown',
        brief: ['Not kept'],
        title: say`The value of ${product(name)} could not be compared`,
        reason: ['It may hold a password, so it was left out.'],
        nextStep: ['Run the launch check again, with a value that holds no password.'],
      };
    if (found === wanted || (/^(on|off)$/i.test(wanted) && found?.toLowerCase() === wanted.toLowerCase()))
      return {
        ...common,
        ...ok({ count: 1, noun: 'launch' }),
        brief: ['As expected'],
        title: say`The ICA file has ${product(name)}=${settingValue(name, wanted)}`,
      };
    const instead = found === undefined ? say`no ${product(name)}` : say`${product(name)}=${settingValue(name, found)}`;
    return {
      ...common,
      ...problem('warning', checkChain),
      brief: ['Not as expected'],
      title: say`The ICA file has ${instead}, where ${settingValue(name, wanted)} was expected`,
    };
  });
}

export function judgeCheck(facts: LaunchFacts, slowListMs: number): Judgement {
  const { steps, refusal, resourceCount, application, ica, loggedOff } = facts;
  const startMs = steps[0]?.atMs ?? 0;
  const listMs = steps.findLast(({ name }) => name === 'list')?.durationMs ?? 0;
  const totalMs = Math.max(0, ...steps.map((step) => step.atMs + step.durationMs - startMs));
  const walk = { id: 'launch-check', check: ['Launch check'] };
  const list = {
    id: 'slow-list',
    check: ['Application list'],
    brief: [durationMs(listMs)],
    title:
      resourceCount === null
        ? say`No list of applications came in ${durationMs(listMs)}`
        : say`Listing ${counted(resourceCount, 'application')} took ${durationMs(listMs)}`,
  };
  const findings: (FindingDraft | false)[] = [
    refusal
      ? {
          ...walk,
          ...problem('critical', readLog),
          subject: term(refusal.step),
          brief: ['Failed'],
          title: say`The check failed at "${[stepNames[refusal.step]]}": ${freeText(refusal.reason)}`,
        }
      : ica !== null && {
          ...walk,
          ...ok({ count: steps.length, noun: 'request' }),
          brief: ['Passed'],
          title: say`StoreFront gave an ICA file for ${freeText(application)} in ${durationMs(totalMs)}`,
        },
    listMs > slowListMs
      ? { ...list, ...problem('warning', watchBrokers) }
      : resourceCount !== null && { ...list, ...ok({ count: resourceCount, noun: 'application' }) },
    ...valueFindings(facts),
    !loggedOff &&
      !refusal && {
        id: 'launch-logoff',
        check: ['Logoff'],
        ...problem('warning', readLog),
        brief: ['Failed'],
        title: ['The logoff failed, so the web session lasts until it times out'],
      },
  ];
  return {
    readings: [...groupBy(steps, ({ name }) => name)].map(([name, own]) => {
      const took = durationMs(sum(own.map((step) => step.durationMs)));
      const reading = exactReading(
        { id: 'launch.step', label: term(name), name: [stepNames[name]], role: 'cost' },
        took,
      );
      return atLeast(reading, name === refusal?.step);
    }),
    findings: findings.filter((finding) => finding !== false),
    views: [
      {
        type: 'timeline',
        title: ['The steps of the launch'],
        spans: steps.map((step) => ({
          label: [stepNames[step.name]],
          startMs: step.atMs - startMs,
          durationMs: step.durationMs,
          series: 'Request',
          notes: [],
          jump: null,
        })),
      },
    ],
  };
}
