export type SymptomIcon =
  | 'timer'
  | 'barred'
  | 'hourglass'
  | 'unplugged'
  | 'gauge'
  | 'person'
  | 'window'
  | 'bug'
  | 'clipboard'
  | 'list'
  | 'code'
  | 'history'
  | 'server'
  | 'certificate'
  | 'database'
  | 'wrench'
  | 'power'
  | 'download'
  | 'layers'
  | 'people'
  | 'shield'
  | 'disk'
  | 'printer';

export interface SymptomGroup {
  title: string;
  /** By the ids of its wizards, in order. */
  icons: Record<string, SymptomIcon>;
}
