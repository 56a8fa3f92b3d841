// A script becomes code on a host, so the page may name only one that the admin has picked in a dialog. The list
// outlasts a restart, as a wizard's answers do, in a file that the page cannot write.

import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';

const listPath = (): string => join(app.getPath('userData'), 'picked-scripts.txt');

export const wasPicked = (path: string): boolean =>
  existsSync(listPath()) && readFileSync(listPath(), 'utf8').split('\n').includes(JSON.stringify(path));

export function notePicked(path: string): void {
  if (!wasPicked(path)) appendFileSync(listPath(), `${JSON.stringify(path)}\n`);
}
