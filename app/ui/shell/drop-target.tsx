import { type ReactElement, useEffect, useState } from 'react';
import { attempt, notify, useApp } from '../state/app-state';
import { hasDropPlaces, takerAt } from '../state/drop-places';
import { bridge } from '../state/engine';
import { importHosts } from '../state/hosts';
import { openPasted, openPaths } from '../state/results';
import { useRun } from '../state/run-stage';

const isBusy = (): boolean => useRun.getState().stage !== null;
const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

function drop(event: DragEvent): void {
  const paths = [...(event.dataTransfer?.files ?? [])].map((file) => bridge.pathOf(file));
  if (paths.length === 0) return;
  event.preventDefault();
  const isHostList = useApp.getState().screen === 'hosts' && paths.every((path) => /\.(csv|tsv|txt)$/i.test(path));
  if (isBusy()) return;
  const take = takerAt(event.target);
  if (take) take(paths);
  else if (hasDropPlaces()) notify('warning', 'Drop the files on the baseline or on the candidate.');
  else attempt(() => (isHostList ? importHosts(paths) : openPaths(paths)));
}

function paste({ target, clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData('text');
  const inField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (text && !inField && !isBusy() && useApp.getState().screen === 'start') attempt(() => openPasted(text));
}

/** The whole window takes dropped files and folders, and the start page takes pasted text. */
export function DropTarget(): ReactElement | null {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function hover(event: DragEvent): void {
      if (!carriesFiles(event) || isBusy()) return;
      event.preventDefault();
      setHovering(true);
    }
    // When the element under the pointer changes, as while a page loads, only dragenter is sent.
    addEventListener('dragenter', hover, { signal });
    addEventListener('dragover', hover, { signal });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setHovering(false), { signal });
    addEventListener('drop', () => setHovering(false), { signal });
    addEventListener('drop', drop, { signal });
    addEventListener('paste', paste, { signal });
    return () => listening.abort();
  }, []);

  if (!hovering) return null;
  return hasDropPlaces() ? <div className="drop-hint" /> : <div className="drop-veil">Drop to open</div>;
}
