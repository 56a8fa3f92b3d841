import { useApp } from './app-state';
import { runAndShow } from './runs';

const ask = (address: string, probes: string[], parameters: Record<string, string>): Promise<void> =>
  runAndShow({ probes, parameters, inputs: { all: { hosts: [address] } } });

export const findUser = (address: string, user: string): Promise<void> =>
  ask(address, useApp.getState().catalogue.usualProbes.user, { user });

export const showWeek = (address: string): Promise<void> =>
  ask(address, useApp.getState().catalogue.usualProbes.week, {});
