import { advice } from '../../core/report/remedy';

export const remedies = {
  database: advice(
    'protect-database',
    'Find why the database connection was lost, and shorten the next outage',
    'Read the SQL Server’s error log and its cluster’s events at that time. If only one controller lost it, look at that one’s network.',
    'Keep Local Host Cache on and in sync, and list every controller in StoreFront.',
  ),
  sync: advice(
    'mend-config-sync',
    'Mend the import',
    'Read event 505. The usual causes are a deleted account that is still assigned to something, a damaged icon, and a restart during the import.',
    'Remove the cause, restart the Citrix Config Synchronizer Service, and wait for event 504.',
  ),
  list: advice(
    'list-in-storefront',
    'Add it to the store',
    'Add it under Manage Delivery Controllers in each store, and propagate the change.',
  ),
};
