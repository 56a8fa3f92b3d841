import { app, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import type { MenuCommand } from '../app/engine/api';
import { logPath } from '../app/engine/log';

export function createMenu(send: (command: MenuCommand) => void): Menu {
  const item = (id: MenuCommand, label: string, accelerator: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator,
    click: () => send(id),
  });
  const separator = { type: 'separator' } as const;
  return Menu.buildFromTemplate([
    {
      label: '&File',
      submenu: [
        item('open', '&Open…', 'CmdOrCtrl+O'),
        item('save', '&Save snapshot…', 'CmdOrCtrl+S'),
        item('share', 'S&hare…', 'CmdOrCtrl+E'),
        separator,
        item('settings', 'Se&ttings', 'CmdOrCtrl+,'),
        separator,
        { role: 'quit' },
      ],
    },
    { role: 'editMenu', label: '&Edit' },
    {
      label: '&View',
      submenu: [
        item('search', 'S&earch', 'CmdOrCtrl+K'),
        separator,
        item('start', '&Start', 'CmdOrCtrl+1'),
        item('hosts', '&Hosts', 'CmdOrCtrl+2'),
        item('run', '&Run', 'CmdOrCtrl+3'),
        item('compare', '&Compare', 'CmdOrCtrl+4'),
        item('result', 'Resu&lt', 'CmdOrCtrl+5'),
        item('history', 'Histor&y', 'CmdOrCtrl+6'),
        separator,
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: '&Help',
      submenu: [
        item('help', '&Help', 'F1'),
        { label: 'Show the &log', click: () => shell.showItemInFolder(logPath()) },
        { label: '&About Jumpbench', click: () => app.showAboutPanel() },
      ],
    },
  ]);
}
