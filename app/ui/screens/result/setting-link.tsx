import { Field, Link, Select } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import type { OpenSetting } from '../../../core/evidence/open-settings';
import { Modal } from '../../common/modal';
import { attempt, useApp } from '../../state/app-state';
import { readAgain } from '../../state/rejudge';
import { requestOf } from '../../state/run-stage';

const codePages = {
  1250: 'Central European',
  1251: 'Cyrillic',
  1252: 'Western European',
  1253: 'Greek',
  1254: 'Turkish',
  1255: 'Hebrew',
  1256: 'Arabic',
  1257: 'Baltic',
  932: 'Japanese',
  936: 'Simplified Chinese',
  949: 'Korean',
  950: 'Traditional Chinese',
};

const settings: Record<OpenSetting, { name: string; choices(): [value: string, label: string][] }> = {
  timeZone: {
    name: 'time zone',
    choices: () => [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => [zone, zone]),
  },
  dateOrder: {
    name: 'order of day and month',
    choices: () => [
      ['dmy', 'The day first'],
      ['mdy', 'The month first'],
    ],
  },
  encoding: {
    name: 'encoding',
    choices: () => [
      ['utf-8', 'UTF-8'],
      ...Object.entries(codePages).map(([page, name]): [string, string] => [`cp${page}`, `${name} (${page})`]),
    ],
  },
};

/** Reads the files of the result on show again, with what they left open. */
export function SettingLink({ setting }: { setting: OpenSetting }): ReactElement | null {
  const result = useApp(({ shown, screen }) => (screen === 'result' ? shown?.result : undefined));
  const [value, setValue] = useState<string | null>(null);
  if (!result || !requestOf.has(result.createdAt)) return null;
  const { name, choices } = settings[setting];
  const onConfirm = (): void => {
    setValue(null);
    attempt(() => readAgain(result, { [setting]: value }));
  };
  return (
    <>
      <Link inline onClick={() => setValue(choices()[0]?.[0] ?? '')}>
        Change the {name}…
      </Link>
      {value !== null && (
        <Modal
          title="Read the files again"
          confirm={{ label: 'Read again', onConfirm }}
          onCancel={() => setValue(null)}
        >
          <Field label={`The ${name}`}>
            <Select value={value} onChange={(_, data) => setValue(data.value)}>
              {choices().map(([id, label]) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        </Modal>
      )}
    </>
  );
}
