import { createSearch, searchableOf } from '../../app/core/search';
import { wizards } from '../../app/engine/registry';

const search = createSearch(wizards.map((one) => ({ ...searchableOf(one), id: one.id })));

/** The ids of the wizards that a query finds, the best first. */
export const wizardsFor = (query) => search(query).map(({ id }) => id);
