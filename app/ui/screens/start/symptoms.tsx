import {
  AppsListRegular,
  ArrowDownloadRegular,
  BugRegular,
  CertificateRegular,
  ClipboardTaskRegular,
  CodeRegular,
  DatabaseRegular,
  type FluentIcon,
  GaugeRegular,
  HardDriveRegular,
  HistoryRegular,
  HourglassRegular,
  LayerRegular,
  PeopleRegular,
  PersonWarningRegular,
  PlugDisconnectedRegular,
  PowerRegular,
  PrintRegular,
  ProhibitedRegular,
  ServerRegular,
  ShieldTaskRegular,
  TimerRegular,
  WindowAppsRegular,
  WrenchRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { SymptomIcon } from '../../../core/wizards/symptoms';
import { goTo, useApp } from '../../state/app-state';
import { Entry } from './entry';

const pictures: Record<SymptomIcon, FluentIcon> = {
  timer: TimerRegular,
  barred: ProhibitedRegular,
  hourglass: HourglassRegular,
  unplugged: PlugDisconnectedRegular,
  gauge: GaugeRegular,
  person: PersonWarningRegular,
  window: WindowAppsRegular,
  bug: BugRegular,
  clipboard: ClipboardTaskRegular,
  list: AppsListRegular,
  code: CodeRegular,
  history: HistoryRegular,
  server: ServerRegular,
  certificate: CertificateRegular,
  database: DatabaseRegular,
  wrench: WrenchRegular,
  power: PowerRegular,
  download: ArrowDownloadRegular,
  layers: LayerRegular,
  people: PeopleRegular,
  shield: ShieldTaskRegular,
  disk: HardDriveRegular,
  printer: PrintRegular,
};

export function Symptoms(): ReactElement {
  const { wizards, symptomGroups } = useApp((state) => state.catalogue);
  const trails = useApp((state) => state.stored.wizards);
  return (
    <section className="symptoms" aria-label="Symptoms">
      {symptomGroups.map(({ title, icons }) => (
        <div key={title} className="card">
          <h2>{title}</h2>
          {Object.entries(icons).flatMap(([id, icon]) =>
            wizards
              .filter((one) => one.id === id)
              .map(({ symptom, description }) => (
                <Entry
                  key={id}
                  Icon={pictures[icon]}
                  title={symptom}
                  tip={description}
                  note={trails[id]?.length ? 'Resume where you left off' : undefined}
                  onClick={() => goTo('wizard', { wizardId: id })}
                />
              )),
          )}
        </div>
      ))}
    </section>
  );
}
