import { z } from 'zod';
import { verdictSchema } from '../judging/verdict';
import type { Outcome } from '../report/finding';

/** The id of the next step, or null for the closing summary. */
export type Next = string | null;

interface Step {
  title: string;
  text: string;
  /** For the admin to run, shown as code. */
  commands?: string[];
  /** Where skipping leads. A step without this cannot be skipped. */
  skipTo?: Next;
}

/** Asks for the hosts, groups or files on each side of a comparison. */
export interface SidesStep extends Step {
  type: 'sides';
  hints: { baseline: string; candidate: string };
  /** Without this, hosts too. */
  takes?: 'files';
  next: Next;
}

/** Asks for a file, which becomes a parameter of later runs. */
export interface FileStep extends Step {
  type: 'file';
  parameter: string;
  next: Next;
}

/** Asks for hosts, files or both, and for text that becomes parameters of later runs. */
export interface EvidenceStep extends Step {
  type: 'evidence';
  takes: 'hosts' | 'files' | 'both' | 'nothing';
  /** It wants a controller, so a site that has been added is ticked. */
  isOfSite?: true;
  /** Offered in place of real evidence. */
  samples?: string[];
  /** Asks for one host to be typed, such as a website's address. */
  address?: { label: string; hint: string };
  questions?: {
    parameter: string;
    label: string;
    hint: string;
    isNumber?: true;
    isSwitch?: true;
    choices?: string[];
  }[];
  next: Next;
}

/** Any but a problem's is a healthy branch, which is taken only if every host and file was read and is healthy. */
export interface Branch {
  /** A healthy branch without this asks for no finding in particular. */
  finding?: string;
  outcome: Exclude<Outcome, 'unknown'>;
  /** It is taken only if the costliest such finding has one of these subjects, or this remedy. */
  subjects?: string[];
  remedy?: string;
  /** Any such finding will do, and not only the costliest. */
  isAny?: true;
  next: Next;
}

/** Runs probes, with consent if any needs it, reads files, and branches on the findings. */
export interface RunStep extends Step {
  type: 'run';
  /** The earlier steps whose hosts, files or results it takes. Without this, it compares the sides. */
  on?: string[];
  /** It runs on this machine, as a calculator does. */
  isHere?: true;
  /** It compares the bytes of the two sides' disks. */
  verifies?: true;
  /** A probe with `given` runs only if that file was chosen. */
  probes: { id: string; given?: string; parameters?: Record<string, string> }[];
  /** The answers that it passes on, as parameters or as thresholds. */
  parameters?: string[];
  thresholds?: string[];
  /** The first that matches wins, and a problem's before any healthy one. */
  branches: Branch[];
  /** The findings that have no bearing on this step's question, and so do not stand in a healthy branch's way. */
  despite?: string[];
  /** Where to go when no branch matches, because the evidence does not say. Without this, to the step that says so. */
  unknown?: Next;
}

/** Says what the evidence means and what to do about it. */
export interface ConclusionStep extends Step {
  type: 'conclusion';
  next: Next;
}

export type WizardStep = SidesStep | FileStep | EvidenceStep | RunStep | ConclusionStep;

export interface Wizard {
  id: string;
  symptom: string;
  description: string;
  /** Error codes, event IDs and other words that it is found by. */
  keywords: string;
  first: string;
  /** Where it starts instead if a site has been added. */
  firstWithSite?: string;
  steps: Record<string, WizardStep>;
}

/** Branches that lead the same way for a problem with any of these ids. */
export const onProblem = (next: Next, ...findings: string[]): Branch[] =>
  findings.map((finding) => ({ finding, outcome: 'problem', next }));

/** Branches that lead the same way for any such problem that has one of these remedies. */
export const onRemedy = (next: Next, finding: string, ...remedies: string[]): Branch[] =>
  remedies.map((remedy) => ({ finding, outcome: 'problem', remedy, isAny: true, next }));

/** The branch for when nothing at all is wrong. */
export const onNoFault = (next: Next): Branch => ({ outcome: 'ok', next });

const selectionSchema = z.object({ hosts: z.array(z.string()), paths: z.array(z.string()) });

export const answerSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('skipped') }),
  z.object({ type: z.literal('read') }),
  z.object({ type: z.literal('sides'), baseline: selectionSchema, candidate: selectionSchema }),
  z.object({ type: z.literal('file'), parameter: z.string(), path: z.string() }),
  selectionSchema.extend({ type: z.literal('evidence'), parameters: z.record(z.string(), z.string()) }),
  z.object({
    type: z.literal('run'),
    headline: z.string(),
    snapshotPath: z.string(),
    verdict: verdictSchema.optional(),
    /** Which hosts and files were not read, in sentences. */
    unread: z.string().optional(),
    /** The host and the parameters that its worst finding leads to. */
    lead: z.object({ host: z.string(), parameters: z.record(z.string(), z.string()) }).optional(),
    /** How to read its files again, if it probed no host. */
    files: z
      .object({
        inputs: z.union([
          z.object({ all: selectionSchema }),
          z.object({ baseline: selectionSchema, candidate: selectionSchema }),
        ]),
        parameters: z.record(z.string(), z.string()),
      })
      .optional(),
  }),
]);

/** The steps taken so far. It is all that a wizard needs to resume. */
export const trailSchema = z.array(z.object({ step: z.string(), answer: answerSchema, next: z.string().nullable() }));

export type Selection = z.infer<typeof selectionSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type RunAnswer = Extract<Answer, { type: 'run' }>;
export type Trail = z.infer<typeof trailSchema>;

/** Null at the closing summary. */
export function currentStepId(wizard: Wizard, trail: Trail): Next {
  const last = trail.at(-1);
  return last ? last.next : wizard.first;
}

export function answersOf<Type extends Answer['type']>(trail: Trail, type: Type): Extract<Answer, { type: Type }>[] {
  return trail
    .map(({ answer }) => answer)
    .filter((answer): answer is Extract<Answer, { type: Type }> => answer.type === type);
}

interface BoundRun {
  probes: string[];
  parameters: Record<string, string>;
  thresholds: Record<string, number>;
}

/** What the answers so far give a run step. */
export function bindRun(step: RunStep, trail: Trail): BoundRun {
  const answered = new Map(answersOf(trail, 'file').map(({ parameter, path }) => [parameter, path]));
  const probes = step.probes.filter(({ given }) => !given || answered.has(given));
  const files = [...answered].filter(([name]) => probes.some(({ given }) => given === name));
  const texts = (names: string[] = []): [string, string][] =>
    answersOf(trail, 'evidence')
      .flatMap(({ parameters }) => Object.entries(parameters))
      .filter(([name, text]) => text !== '' && names.includes(name));
  return {
    probes: probes.map(({ id }) => id),
    parameters: Object.fromEntries([
      ...probes.flatMap(({ parameters = {} }) => Object.entries(parameters)),
      ...files,
      ...texts(step.parameters),
    ]),
    thresholds: Object.fromEntries(texts(step.thresholds).map(([name, text]) => [name, Number(text)])),
  };
}

/** The hosts and files of the steps that a run is `on`. An earlier run counts as its snapshot. */
export function selectionOf(stepIds: string[], trail: Trail): Selection {
  const answers = trail.filter(({ step }) => stepIds.includes(step));
  const given = answersOf(answers, 'evidence');
  return {
    hosts: given.flatMap(({ hosts }) => hosts),
    paths: [
      ...given.flatMap(({ paths }) => paths),
      ...answersOf(answers, 'run').map(({ snapshotPath }) => snapshotPath),
    ],
  };
}

/** Every file that a wizard under way has been given or has made. */
export const pathsIn = (trail: Trail): string[] => [
  ...selectionOf(
    trail.map(({ step }) => step),
    trail,
  ).paths,
  ...answersOf(trail, 'sides').flatMap(({ baseline, candidate }) => [...baseline.paths, ...candidate.paths]),
];
