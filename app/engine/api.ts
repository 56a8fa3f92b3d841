import type { Stored } from './data-folder/store';
import type { HostProgress } from './progress';
import type { windowOperations } from './window-operations';

export type { Catalogue, ParameterInfo, ProbeInfo } from './catalogue';
export type { KeptRun } from './data-folder/history';
export type { HostRecord } from './data-folder/host-record';
export type { StoredSite } from './data-folder/stored-site';
export type { Trend } from './data-folder/trends';
export type { HostEntry, HostList } from './files/host-list';
export type { Connection, RunRequest } from './requests';
export type { Result, ResultRef } from './results';
export type { Format } from './sharing/share';
export type { GridRow, Overview } from './tables/browse';
export type { NamedTable, PageRequest, RowSelection } from './tables/requests';
export type { SqlResult } from './tables/sql';
export type { HostProgress, Stored };

type Operations = typeof windowOperations;

export type OperationName = keyof Operations;
export type RequestOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

/** These write to a path, which the window cannot name: the admin picks it in a dialog. */
export type SaveOperation =
  | 'saveSnapshot'
  | 'exportSnapshot'
  | 'saveKey'
  | 'saveCollector'
  | 'savePicture'
  | 'saveMapping'
  | 'saveScript'
  | 'saveChecklist';

/** An expected error has a message for the admin. Any other is a bug. */
export type Reply<Value = unknown> = { value: Value } | { error: string; expected: boolean };

export type MenuCommand =
  | 'search'
  | 'start'
  | 'hosts'
  | 'run'
  | 'compare'
  | 'result'
  | 'history'
  | 'help'
  | 'open'
  | 'save'
  | 'share'
  | 'settings';

export type FilePurpose = 'evidence' | 'folder' | 'hosts' | 'script' | 'list';

/** All that the window's page can reach, as `window.jumpbench`. */
export interface Bridge {
  call<Name extends Exclude<OperationName, SaveOperation>>(
    name: Name,
    request: RequestOf<Name>,
  ): Promise<Reply<ResultOf<Name>>>;
  /** The value is the chosen path, or null if the admin cancelled. */
  saveAs<Name extends SaveOperation>(
    name: Name,
    request: Omit<RequestOf<Name>, 'path' | 'force'>,
    suggestedName: string,
  ): Promise<Reply<string | null>>;
  cancel(): void;
  chooseFiles(purpose: FilePurpose): Promise<string[]>;
  pathOf(file: File): string;
  /** The files named on the command line. */
  launchPaths(): Promise<string[]>;
  setTheme(theme: Stored['settings']['theme']): void;
  onProgress(listener: (progress: HostProgress) => void): void;
  onMenu(listener: (command: MenuCommand) => void): void;
}
