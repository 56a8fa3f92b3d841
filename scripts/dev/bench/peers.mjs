import { installPython } from '../lab/tools.mjs';

export const peerPython = () => installPython('peers', ['procmon-reader==0.1.1', 'polars==2.2.0']);
