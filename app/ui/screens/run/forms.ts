// The forms outlive their screens, so that a look at the hosts or a result does not reset them.

import { create } from 'zustand';
import type { Selection } from '../../../core/wizards/wizard';
import type { Sides } from './selections';

export interface ProbeChoice {
  probes: string[];
  parameters: Record<string, string>;
}

export const useRunForm = create<{ selection: Selection | null; choice: ProbeChoice | null }>(() => ({
  selection: null,
  choice: null,
}));

export const useCompareForm = create<{ sides: Sides | null; choice: ProbeChoice | null }>(() => ({
  sides: null,
  choice: null,
}));
