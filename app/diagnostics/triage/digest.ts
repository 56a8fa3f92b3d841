// One pass sums up the errors of all the table's computers, and each origin then takes its own.

import { groupBy } from '../../core/collections';
import { wholePeriod } from '../../core/evidence/period';
import type { Query } from '../../core/evidence/table';
import { literal, textOf, whereText } from '../../core/evidence/table';
import { withoutSecretIn, withoutSecrets } from '../../core/sharing/secrets';
import { defineDigest } from '../../core/sources/digest';
import { sum } from '../../core/statistics/summary';
import type { EventFacts } from '../../sources/event-log/facts';
import { providerKey } from '../../sources/event-log/logon/logs';
import eventLog from '../../sources/event-log/source';
import { fromPowerShell, quotesCommands } from '../../sources/event-log/table';
import { catalogue, crashKey, eventKey, hangKey, reconfiguredKey } from './catalogue';
import { changeEvents, changeOf, type Landmark, startKeys } from './changes';
import type { LogSpan, Trouble, TroubleFacts } from './facts';
import { troubleFacts, troublesDuring } from './facts';

const mostSubjects = 200;
const mostChanges = 2000;
const longestExample = 500;

const anyLevelKeys = [...Object.keys(changeEvents), ...startKeys, reconfiguredKey];
const anyLevelIds = anyLevelKeys.map((key) => Number(key.split('/')[1]));

/** Gives SQL that holds for the events of a key such as `disk/51`, however the files spell its provider. */
async function keyMatcher(query: Query): Promise<(key: string) => string | null> {
  const providers = await query<{ id: number; text: string }>('SELECT id, text FROM provider_text');
  const byName = groupBy(providers, ({ text }) => providerKey(text));
  return (key) => {
    const [name = '', id] = key.split('/');
    const ids = byName.get(name)?.map((one) => one.id);
    return ids && id !== '*' ? `(provider IN (${ids}) AND event_id = ${id})` : null;
  };
}

const fieldSql = (name: string): string =>
  /^\d+$/.test(name) ? `json_extract_string(fields, '$.*')[${name}]` : `json_extract_string(fields, '$.${name}')`;

/** In any language, a crash's message names the program first, and the module on its second line. */
const inMessage: Record<string, Partial<Record<'subject' | 'detail', string>>> = {
  [crashKey]: { subject: String.raw`: ([^:,\n]+),`, detail: String.raw`\n[^:\n]*: ([^:,\n]+),` },
  [hangKey]: { subject: String.raw`(\S+\.(?i:exe))` },
};

async function sumUp(query: Query): Promise<void> {
  const [done] = await query(`SELECT 1 FROM duckdb_tables() WHERE temporary AND table_name = 'landmarks'`);
  if (done) return;
  const matcher = await keyMatcher(query);
  const anyOf = (keys: string[]): string => `(${keys.flatMap((key) => matcher(key) ?? []).join(' OR ') || 'false'})`;
  function about(part: 'subject' | 'detail'): string {
    const cases = catalogue.flatMap((known) => {
      const [match, pattern] = [matcher(eventKey(known)), inMessage[eventKey(known)]?.[part]];
      const said = pattern ? `regexp_extract(said, '${pattern}', 1)` : 'NULL';
      return match && known[part] ? `WHEN ${match} THEN coalesce(${fieldSql(known[part])}, ${said})` : [];
    });
    return cases.length > 0 ? `nullif(left(trim(CASE ${cases.join(' ')} END), 200), '')` : 'NULL::VARCHAR';
  }

  await query(`CREATE OR REPLACE TEMP TABLE troubles AS
    WITH chosen AS MATERIALIZED (
      FROM events WHERE time IS NOT NULL AND provider > 0 AND event_id IS NOT NULL
        AND (level BETWEEN 1 AND 3 OR (level IS NULL AND ${anyOf(catalogue.map(eventKey))}) OR ${anyOf([reconfiguredKey])})
    ), worded AS (
      SELECT chosen.*, data_text.text AS fields, message_text.text AS said
      FROM chosen LEFT JOIN data_text ON data_text.id = data LEFT JOIN message_text ON message_text.id = message
    ), minutes AS (
      SELECT computer, channel, provider, event_id, level, ${about('subject')} AS subject, ${about('detail')} AS detail,
        floor(time / 60e6) AS minute, min(time) / 1000 AS atMs, count(*)::INTEGER AS n, max(seq) AS seq, list(DISTINCT user_sid) AS users
      FROM worded GROUP BY ALL
    ), ranked AS (
      SELECT *, dense_rank() OVER (PARTITION BY computer, provider, event_id ORDER BY total DESC, subject, detail) <= ${mostSubjects} AS isNamed
      FROM (SELECT *, sum(n) OVER (PARTITION BY computer, provider, event_id, subject, detail) AS total FROM minutes)
    ), sums AS (
      SELECT computer, channel, provider, event_id, level, if(isNamed, subject, NULL) AS subject, if(isNamed, detail, NULL) AS detail,
        list(atMs ORDER BY atMs, seq) AS timesMs, list(n ORDER BY atMs, seq) AS counts, max(seq) AS seq,
        list_distinct(flatten(list(users))) AS userIds
      FROM ranked GROUP BY ALL
    )
    SELECT computer, ${textOf('provider')} AS provider, event_id AS id, level, coalesce(${textOf('channel')}, '') AS log,
      subject, detail, timesMs, counts,
      coalesce((SELECT list(text ORDER BY text)[:5] FROM user_sid_text WHERE list_contains(userIds, id) AND regexp_matches(text, '^S-1-(5-21|12-1)-')), []) AS users,
      if(${fromPowerShell}, NULL, ${textOf('data')}) AS data, if(${quotesCommands}, NULL, ${textOf('message')}) AS message
    FROM sums JOIN (SELECT seq, data, message FROM chosen) USING (seq) ORDER BY computer`);

  await query(`CREATE OR REPLACE TEMP TABLE spans AS
    SELECT computer, channel, min(time) FILTER (time > 0) / 1000 AS fromMs, max(time) / 1000 AS untilMs,
      count(*) FILTER (level IS NULL OR provider = 0 OR event_id IS NULL OR time IS NULL)::INTEGER AS unjudgedCount
    FROM events GROUP BY ALL`);

  await query(`CREATE TEMP TABLE landmarks AS
    SELECT computer, ${textOf('provider')} AS provider, event_id AS id, time / 1000 AS utcMs, ${textOf('data')} AS data,
      ${textOf('message')} AS message
    FROM (
      FROM events WHERE time IS NOT NULL AND ${anyOf([...Object.keys(changeEvents), ...startKeys])}
      QUALIFY row_number() OVER (PARTITION BY computer ORDER BY seq DESC) <= ${mostChanges}
    ) ORDER BY computer, seq`);
}

function exampleOf(data: string | null, message: string | null): string {
  const fields = Object.entries<string>(JSON.parse(data ?? '{}'))
    .filter(([name, value]) => !/^([\dA-F]{40,})?$/.test(value) && !/binary|Length$/i.test(name))
    .map(([name, value]) => `${name} = ${withoutSecretIn(name, value)}`);
  const text = fields.length > 0 ? fields.join('; ') : withoutSecrets(message ?? '');
  return text.replace(/\s+/g, ' ').slice(0, longestExample).toWellFormed();
}

/** Windows logs each start twice. */
const sameStartMs = 120_000;

async function findTroubles(query: Query, facts: EventFacts): Promise<TroubleFacts> {
  if (facts.picked === 'by-id') return { isPickedById: true };
  await sumUp(query);
  // Format 1 took all the computers for one unless they had logons or Citrix events.
  const names = facts.names ?? (facts.logons.length > 0 || facts.citrix?.length ? [facts.computer] : null);
  const isOwn = names
    ? `(${[...names.map((name) => (name === null ? 'computer = 0' : whereText('computer', `text = ${literal(name)}`))), 'false'].join(' OR ')})`
    : 'true';

  const troubles = await query<Omit<Trouble, 'example'> & Record<'data' | 'message', string | null>>(
    `SELECT * EXCLUDE (computer) FROM troubles WHERE ${isOwn} ORDER BY provider, id, subject, detail, timesMs`,
  );
  const spans = await query<LogSpan & { unjudgedCount: number }>(`
    SELECT coalesce(${textOf('channel')}, '') AS log, min(fromMs) AS fromMs, max(untilMs) AS untilMs, sum(unjudgedCount)::INTEGER AS unjudgedCount
    FROM spans WHERE ${isOwn} GROUP BY channel ORDER BY 1`);
  const landmarks = await query<Landmark>(`FROM landmarks WHERE ${isOwn} ORDER BY utcMs`);
  const startsMs = landmarks.filter((one) => startKeys.includes(eventKey(one))).map(({ utcMs }) => utcMs);
  const whole = {
    computer: facts.computer,
    timeZone: facts.timeZone,
    spans: spans.filter(({ fromMs }) => fromMs !== null).map(({ unjudgedCount, ...span }) => span),
    within: { fromMs: null, untilMs: null },
    unjudgedCount: sum(spans.map(({ unjudgedCount }) => unjudgedCount)),
    troubles: troubles.map(({ data, message, ...trouble }) => ({ ...trouble, example: exampleOf(data, message) })),
    startsMs: startsMs.filter((atMs, i) => atMs - (startsMs[i - 1] ?? -Infinity) > sameStartMs),
    changes: landmarks.flatMap(changeOf),
  };
  return troublesDuring(whole, { ...wholePeriod, ...facts.chosen });
}

export const troubles = defineDigest({
  name: 'troubles',
  version: 1,
  of: eventLog,
  facts: troubleFacts,
  looksAt: { level: [1, 2, 3, Number.NaN], event_id: anyLevelIds },
  compute: findTroubles,
  during: troublesDuring,
});
