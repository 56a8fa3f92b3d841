import type { HostEvidence } from '../../core/evidence/evidence';
import type { ReadSample, Sample } from '../../core/sources/sample';
import { exampleCsv } from '../../sources/trace/examples/events';
import { examplePolicyRun, publishedPolicyRuns } from '../../sources/trace/examples/group-policy';

async function slowPolicy(read: ReadSample): Promise<HostEvidence[]> {
  const { baseline, candidate } = publishedPolicyRuns;
  return [
    ...(await read({ 'sample-unpatched.csv': exampleCsv(examplePolicyRun(baseline)) }, 'baseline')),
    ...(await read({ 'sample-patched.csv': exampleCsv(examplePolicyRun(candidate)) }, 'candidate')),
  ];
}

export default [
  {
    id: 'slow-policy',
    title: 'Group Policy, patched and not',
    description: 'Two traces of the same work, and what explains the difference.',
    rank: 40,
    gather: slowPolicy,
  },
] satisfies Sample[];
