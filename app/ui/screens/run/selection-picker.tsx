import { Button } from '@fluentui/react-components';
import { DismissRegular, DocumentAddRegular, FolderAddRegular, ServerRegular } from '@fluentui/react-icons';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { EvidenceStep, Selection } from '../../../core/wizards/wizard';
import type { FilePurpose } from '../../../engine/api';
import { fileName } from '../../common/names';
import { toggled } from '../../common/toggled';
import { attempt } from '../../state/app-state';
import { takingDrops } from '../../state/drop-places';
import { bridge } from '../../state/engine';
import { AddHosts } from '../hosts/add-hosts';
import { HostBoxes } from './host-boxes';
import './run.css';

interface PickerProps {
  label: string;
  heading: ReactNode;
  takes?: EvidenceStep['takes'];
  selection: Selection;
  onChange(selection: Selection): void;
}

/** Any mix of groups, hosts and files. */
export function SelectionPicker({ label, heading, takes = 'both', selection, onChange }: PickerProps): ReactElement {
  const [isAddingHosts, setIsAddingHosts] = useState(false);
  const tick = (hosts: string[]): void => onChange({ ...selection, hosts: toggled(selection.hosts, hosts, true) });
  const setPaths = (paths: string[], on: boolean): void =>
    onChange({ ...selection, paths: toggled(selection.paths, paths, on) });
  const adder = (purpose: FilePurpose, text: string, icon: ReactElement): ReactElement => (
    <Button
      size="small"
      appearance="subtle"
      icon={icon}
      onClick={() => attempt(async () => setPaths(await bridge.chooseFiles(purpose), true))}
    >
      {text}
    </Button>
  );

  return (
    <section
      className={`card stack ${takes === 'hosts' ? '' : 'takes-drops'}`}
      aria-label={label}
      ref={takes === 'hosts' ? null : takingDrops((paths) => setPaths(paths, true))}
    >
      <div className="row">
        <h2 className="picker-heading">{heading}</h2>
        {takes !== 'hosts' && adder('evidence', 'Add a snapshot or file…', <DocumentAddRegular />)}
        {takes !== 'hosts' && adder('folder', 'Add a folder…', <FolderAddRegular />)}
        {takes !== 'files' && (
          <Button
            size="small"
            appearance="subtle"
            icon={<ServerRegular />}
            aria-expanded={isAddingHosts}
            onClick={() => setIsAddingHosts(!isAddingHosts)}
          >
            Add hosts…
          </Button>
        )}
      </div>
      {isAddingHosts && <AddHosts rows={2} onAdded={tick} />}
      {selection.paths.map((path) => (
        <div key={path} className="row" title={path}>
          <span className="grow">{fileName(path)}</span>
          <Button
            size="small"
            appearance="subtle"
            icon={<DismissRegular />}
            aria-label={`Remove ${fileName(path)}`}
            onClick={() => setPaths([path], false)}
          />
        </div>
      ))}
      {takes !== 'files' && (
        <HostBoxes chosen={selection.hosts} onChange={(hosts) => onChange({ ...selection, hosts })} />
      )}
    </section>
  );
}
