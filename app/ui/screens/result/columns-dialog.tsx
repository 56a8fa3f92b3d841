import { Button, Radio, RadioGroup, Select } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { type ColumnRole, columnRoles, type Mapping, mappingFault, type Preview } from '../../../core/evidence/mapping';
import type { Result } from '../../../engine/api';
import { Modal } from '../../common/modal';
import { attempt, notify } from '../../state/app-state';
import { saveAs } from '../../state/engine';
import { applyMapping } from '../../state/rejudge';

interface ColumnsProps {
  result: Result;
  file: string;
  preview: Preview;
  onClose(): void;
}

export function ColumnsDialog({ result, file, preview, onClose }: ColumnsProps): ReactElement {
  const [columns, setColumns] = useState(Object.fromEntries(preview.columns.map(({ name, role }) => [name, role])));
  const [dateOrder, setDateOrder] = useState(preview.dateOrder);
  const mapping: Mapping = { columns, dateOrder };
  const fault = mappingFault(mapping);

  function apply(): void {
    onClose();
    attempt(() => applyMapping(result, mapping));
  }
  async function save(): Promise<void> {
    const path = await saveAs('saveMapping', { mapping }, 'mapping');
    if (path) notify('success', `Saved ${path}. On the command line, pass it to --mapping.`);
  }

  return (
    <Modal
      title={`What do the columns of ${file} hold?`}
      confirm={{ label: 'Use and remember', disabled: fault !== null, onConfirm: apply }}
      onCancel={onClose}
    >
      <div className="dialog-list column-roles">
        <table>
          <tbody>
            {preview.columns.map(({ name, examples }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td className="muted small">{examples.join('; ').slice(0, 60)}</td>
                <td>
                  <Select
                    size="small"
                    aria-label={name}
                    value={columns[name]}
                    onChange={(_, { value }) => setColumns({ ...columns, [name]: value as ColumnRole })}
                  >
                    {Object.entries(columnRoles).map(([role, words]) => (
                      <option key={role} value={role}>
                        {words}
                      </option>
                    ))}
                  </Select>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {dateOrder && (
        <div className="row">
          <span id="date-order">Its dates could be read either way. They have</span>
          <RadioGroup
            layout="horizontal"
            aria-labelledby="date-order"
            value={dateOrder}
            onChange={(_, { value }) => setDateOrder(value as Mapping['dateOrder'])}
          >
            <Radio value="dmy" label="the day first" />
            <Radio value="mdy" label="the month first" />
          </RadioGroup>
        </div>
      )}
      <div className="row">
        <span className="grow muted small">
          {fault ?? 'Any table with these columns will be read this way, on the command line too.'}
        </span>
        <Button size="small" disabled={fault !== null} onClick={() => attempt(save)}>
          Save as a file…
        </Button>
      </div>
    </Modal>
  );
}
