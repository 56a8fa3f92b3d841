/** From the bottom up: a layer may import only the layers before it. */
const layers = ['core', 'formats', 'sources', 'digests', 'diagnostics', 'wizards', 'engine'].map(
  (name) => `^app/${name}/`,
);
const frontEnds = ['^app/ui/', '^app/cli/', '^electron/'];
const tests = '\\.test\\.ts$';

/** @type {(name: string, from: object, to: object) => object} */
const forbid = (name, from, to) => ({ name, severity: 'error', from: { pathNot: tests, ...from }, to });

module.exports = {
  forbidden: [
    ...layers.map((layer, i) => forbid('one-way', { path: layer }, { path: [...layers.slice(i + 1), ...frontEnds] })),
    ...frontEnds.map((own) => forbid('front-ends-apart', { path: own }, { path: frontEnds, pathNot: own })),
    forbid(
      'diagnostics-apart',
      { path: '^app/diagnostics/([^/]+)/' },
      { path: '^app/diagnostics/', pathNot: '^app/diagnostics/$1/' },
    ),
    // The registry finds them by glob.
    forbid('engine-names-none', { path: '^app/engine/' }, { path: '^app/(sources|digests|diagnostics)/' }),
    forbid('ui-sees-core-and-api', { path: '^app/ui/' }, { path: layers.slice(1), pathNot: '^app/engine/api\\.ts$' }),
    forbid('ui-sees-api-types', { path: '^app/ui/' }, { path: '^app/engine/', dependencyTypesNot: ['type-only'] }),
    forbid('echarts-in-charts', { pathNot: '^app/ui/charts/' }, { path: 'node_modules/echarts/' }),
    forbid(
      'io-in-engine',
      { path: [...layers.slice(0, -1), '^app/ui/'] },
      { dependencyTypes: ['core'], pathNot: '^string_decoder$' },
    ),
    forbid('no-cycles', {}, { circular: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
