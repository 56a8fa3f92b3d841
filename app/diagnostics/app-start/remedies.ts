import { advice } from '../../core/report/remedy';

export const remedies = {
  runtime: advice(
    'drop-packaged-runtime',
    'Take the runtime out of the package',
    'Install the same Visual C++ runtime in the image.',
    'Edit the package in the Sequencer. Under Package Files, delete the winsxs folder, and publish the new version.',
  ),
  crash: advice(
    'find-faulting-module',
    'Find the module that faulted',
    'Event 1000 or 1026 in the Application log, at the same time, names the module and the exception.',
    'If that is not the program’s own, update or exclude the product that it belongs to. Security software and Citrix’s hooks are common causes.',
    'Otherwise take a dump with ProcDump for the program’s vendor.',
  ),
  hive: advice(
    'shrink-package-hive',
    'Make the package’s registry smaller',
    'Delete the keys that the application does not need in the Sequencer, or publish the package at start-up so that no user waits for it.',
  ),
  dll: {
    ...advice(
      'supply-dll',
      'Supply the DLL',
      'Install the runtime or the feature that owns it, in the program’s own bitness. If the file is there, add its folder to the PATH.',
    ),
    belongsInImage: true,
  },
  access: {
    ...advice(
      'allow-access',
      'Grant the access that was denied',
      'Compare that file’s or key’s permissions with a host where the program starts, and grant only the access that the event’s detail asks for.',
    ),
    belongsInImage: true,
  },
};
