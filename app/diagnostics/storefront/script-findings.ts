import type { Node } from 'acorn';
import { uniqueBy } from '../../core/collections';
import type { FindingDraft } from '../../core/report/finding';
import { freeText, identifier, listed, say, term } from '../../core/report/phrase';
import { codeIn } from '../../digests/code';
import { problem, remedies } from './remedies';
import { gates, isBeforeLogon, knownHooks, meantFor } from './script/hooks';
import type { Turn } from './script/paths';
import { type HookRun, lateSettings, type ScriptReading } from './script/read-script';
import type { TextFile } from './sites';

export type FollowedScript = Exclude<ScriptReading, { state: 'invalid' }>;

const lineOf = (node: Node) => identifier(node.loc?.start.line ?? 0);

const turnWords: Record<Turn['why'], string> = {
  unhandled: 'if a request fails',
  failure: 'if a request fails',
  condition: 'when a condition goes the other way',
  throw: 'if an error is thrown',
};

function cureFor(turn: Turn | null, callback: string, text: string): string {
  const source = turn ? text.slice(turn.node.start, turn.node.end) : '';
  if (!turn) return `// …as the last thing that it does:\n${callback}();`;
  if (turn.why === 'condition' && turn.node.type.endsWith('Statement')) return `// …after the loop:\n${callback}();`;
  if (turn.why === 'condition')
    return `if (${source.slice(0, 120)}) {\n  // …\n  ${callback}();\n} else {\n  // …\n  ${callback}();\n}`;
  if (turn.why === 'throw' || source.startsWith('await')) return `try {\n  // …\n} finally {\n  ${callback}();\n}`;
  if (turn.why === 'failure') return `function () {\n  // …\n  ${callback}();\n}`;
  if (/^\w+\.open\(/.test(source)) return `${source.split('.')[0]}.onerror = function () { ${callback}(); };`;
  if (/\bsuccess\s*[:(]/.test(source)) return `error: function () { ${callback}(); },`;
  return `${source.split('(')[0]}(…).then(…).${source.startsWith('fetch') ? 'catch' : 'fail'}(function () { ${callback}(); });`;
}

function continuationFindings(file: TextFile, { assignment, continuation }: HookRun): FindingDraft[] {
  const { hook, node, value } = assignment;
  const common = { id: 'hook-never-continues', check: 'Hooks go on', subject: term(hook) };
  if (continuation.verdict === 'always') return [];
  if (continuation.verdict === 'unsure')
    return [
      {
        ...{
          ...common,
          check: [common.check],
          outcome: 'unknown',
          brief: ['Cannot be decided'],
          code: codeIn(file, node, null),
        },
        title: say`Whether ${term(hook)} always calls its callback cannot be decided`,
        reason: ['That depends on code outside the script, on a count, or on a callback that is kept for later.'],
        nextStep: ['Add #-tr to the website’s address, and see whether its trace gets past this hook.'],
      },
    ];
  const { turn } = continuation;
  const parameter = value.kind === 'function' ? value.node.params[gates.includes(hook) ? 0 : 1] : undefined;
  const callback = parameter?.type === 'Identifier' ? parameter.name : 'callback';
  const signature = `CTXS.Extensions.${hook} = function (${gates.includes(hook) ? '' : 'app, '}callback) {\n  // …\n  callback();\n};`;
  const effect = gates.includes(hook) ? 'The page then waits for ever.' : 'Nothing then happens when the user clicks.';
  return [
    problem(turn ? 'warning' : 'critical', remedies.script, {
      ...common,
      brief: [turn ? 'Can hang' : 'Hangs'],
      title: turn
        ? say`${term(hook)} does not call its callback ${[turnWords[turn.why]]}`
        : say`${term(hook)} never calls its callback`,
      reason: [
        value.kind === 'literal' ? 'It is given a value, such as the result of a call, and not a function. ' : '',
        effect,
      ],
      code: codeIn(file, turn?.node ?? node, parameter ? cureFor(turn, callback, file.text) : signature),
    }),
  ];
}

function nameFindings(file: TextFile, { assignments, strays, replaced, throws }: FollowedScript): FindingDraft[] {
  const misspelt = (written: string, meant: string, node: Node): FindingDraft =>
    problem('warning', remedies.script, {
      ...{ id: 'hook-misspelt', check: 'Hook names', subject: freeText(written), brief: ['Misspelt'] },
      title: say`${freeText(written)} is not a hook, so it never runs. ${term(meant)} is one`,
      ...(throws.some((one) => one.node.start === node.start) && {
        reason: ['The line throws, too, so the lines after it never run.'],
      }),
      code: codeIn(file, node, `CTXS.Extensions.${meant} = …`),
    });
  const strange = assignments.filter(({ hook, value }) => !knownHooks.includes(hook) && value.kind === 'function');
  return [
    ...strays.map(({ path, hook, node }) => misspelt(`${path}.${hook}`, hook, node)),
    ...strange.map(({ hook, node }): FindingDraft => {
      const meant = meantFor(hook, knownHooks);
      if (meant) return misspelt(hook, meant, node);
      return {
        ...{
          id: 'hook-misspelt',
          check: ['Hook names'],
          subject: freeText(hook),
          outcome: 'unknown',
          brief: ['Not known'],
          code: codeIn(file, node, null),
        },
        title: say`${freeText(hook)} is not a hook that Jumpbench knows`,
        reason: ['It may be a newer one, or a function of your own.'],
        nextStep: ['Look it up in Citrix’s reference for your version.'],
      };
    }),
    ...replaced
      .filter(([{ hook }]) => knownHooks.includes(hook))
      .map(([earlier, { hook, node }]) =>
        problem('warning', remedies.script, {
          ...{ id: 'hook-assigned-twice', check: 'Hook names', subject: term(hook), brief: ['Assigned twice'] },
          title: say`${term(hook)} is assigned twice, so that of line ${lineOf(earlier.node)} never runs`,
          code: codeIn(
            file,
            node,
            `var earlier = CTXS.Extensions.${hook};\nCTXS.Extensions.${hook} = function () {\n  // …\n  return earlier.apply(this, arguments);\n};`,
          ),
        }),
      ),
  ];
}

const waitingForm = (inside: string): string =>
  `CTXS.Extensions.beforeDisplayHomeScreen = function (callback) {\n  $.ajax({ /* … */ })\n    .done(function (answer) {\n      ${inside}\n    })\n    .always(function () { callback(); });\n};`;

export const asksForName = (url: string): boolean => /getUserName/i.test(url);

function timingFindings(file: TextFile, reading: FollowedScript): FindingDraft[] {
  const requests = uniqueBy(reading.requests, ({ node, phase }) => `${node.start} ${isBeforeLogon(phase)}`);
  return [
    ...uniqueBy(lateSettings(reading), ({ hook }) => hook).map(({ hook, node }) =>
      problem('warning', remedies.script, {
        ...{ id: 'workspace-control-too-late', check: 'Workspace control', subject: term(hook), brief: ['Too late'] },
        title: say`${term(hook)} is set too late to count`,
        reason: [
          'Workspace control is read when beforeDisplayHomeScreen calls its callback, and that does not wait for this line.',
        ],
        code: codeIn(file, node, waitingForm(`CTXS.Extensions.${hook} = function () { /* … */ };`)),
      }),
    ),
    ...requests
      .filter(({ url, phase }) => asksForName(url) && isBeforeLogon(phase))
      .map(({ node, phase }) =>
        problem('warning', remedies.script, {
          ...{
            id: 'user-name-before-logon',
            check: 'The user’s name',
            subject: term(phase),
            brief: ['Asked too early'],
          },
          title: say`The user’s name is asked for ${phase === 'load' ? ['as the script loads'] : say`in ${term(phase)}`}, before anyone has logged on`,
          code: codeIn(file, node, waitingForm('// The name is known by now.')),
        }),
      ),
    ...uniqueBy(
      requests.filter(({ isSynchronous }) => isSynchronous),
      ({ node }) => node,
    ).map(({ node, url }) =>
      problem('warning', remedies.script, {
        ...{ id: 'synchronous-request', check: 'Requests', subject: freeText(url), brief: ['Synchronous'] },
        title: say`The request of line ${lineOf(node)} is synchronous, so the page freezes until it is answered`,
        reason: ['To hold the page back, call the hook’s callback when the answer has come.'],
        code: codeIn(file, node, waitingForm('// Use the answer here.')),
      }),
    ),
  ];
}

function throwFindings(file: TextFile, { throws, strays, runs }: FollowedScript): FindingDraft[] {
  // A hook that is assigned to a misspelt name has a finding of its own.
  const own = throws.filter(({ node }) => !strays.some((stray) => stray.node.start === node.start));
  return uniqueBy(own, ({ node }) => node).map(({ written, meant, node, entry, phase, isConditional }) => {
    const inside = lineOf(entry).value === lineOf(node).value ? [] : say` on line ${lineOf(node)}`;
    const kept = runs
      .filter(({ assignment }) => assignment.phase === 'load')
      .map(({ assignment }) => term(assignment.hook));
    const effect =
      phase === 'load'
        ? say`The lines after it never run.${kept.length > 0 ? say` What was assigned before it stays: ${listed(kept)}.` : []}`
        : say`It happens in ${term(phase === 'event' ? 'a handler' : phase)}, which stops there.`;
    const line = file.text.slice(entry.start, entry.end).split('\n')[0] ?? '';
    return problem(isConditional ? 'warning' : 'critical', remedies.script, {
      ...{ id: 'script-throws', check: 'Script errors', subject: freeText(written), brief: ['Throws'] },
      title: say`Line ${lineOf(entry)} throws, because ${freeText(written)} is undefined${inside}`,
      reason: say`${meant ? say`The name is ${term(meant)}, and letter case counts. ` : []}${effect}`,
      code: codeIn(file, entry, meant && line.includes(written) ? line.replace(written, meant) : null),
    });
  });
}

export function scriptFindings(file: TextFile, reading: ScriptReading): FindingDraft[] {
  if (reading.state === 'invalid') {
    const line = file.text.split(/\r\n?|\n/)[reading.line - 1] ?? '';
    const straightened = line.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
    return [
      problem('critical', remedies.script, {
        ...{ id: 'script-syntax', check: 'Script syntax', subject: freeText(reading.message), brief: ['Syntax error'] },
        title: say`The script has a syntax error, so none of it runs: ${freeText(reading.message)}`,
        reason: [
          straightened === line
            ? 'The fault is on this line, or is a bracket or quote that was left open above it.'
            : 'It has curly quotes, as text from a web page often does.',
        ],
        code: codeIn(file, reading.line, straightened === line ? null : straightened.trim()),
      }),
    ];
  }
  const [blindSpot] = reading.blindSpots;
  const partly: FindingDraft = {
    ...{
      id: 'script-followed',
      check: ['The whole script'],
      outcome: 'unknown',
      brief: ['Read in part'],
      code: codeIn(file, blindSpot, null),
    },
    title: ['Part of the script could not be followed'],
    reason: [blindSpot ? 'It loads or builds code, or has a class.' : 'It has too many paths.'],
    nextStep: ['Drop any script that it loads here too, and check the rest with #-tr after the website’s address.'],
  };
  return [
    ...throwFindings(file, reading),
    ...reading.runs.flatMap((run) => continuationFindings(file, run)),
    ...nameFindings(file, reading),
    ...timingFindings(file, reading),
    ...(blindSpot || reading.state === 'too-complex' ? [partly] : []),
  ];
}
