// Serves model.cds on loopback with SAP's CAP, which NODE_PATH finds. It takes its rows in a message, and answers with its port.
const { join } = require('node:path');
const cds = require('@sap/cds');

async function start() {
  cds.model = cds.compile.for.nodejs(await cds.load(join(__dirname, 'model.cds')));
  const db = await cds.connect.to('db', {
    kind: 'sqlite',
    impl: '@cap-js/sqlite',
    driver: 'sql.js',
    credentials: { url: ':memory:' },
  });
  await cds.deploy(cds.model).to(db);
  const app = require('express')();
  await cds.serve('Monitor').from(cds.model).in(app);
  return new Promise((resolve) => {
    const server = app.listen(0, '127.0.0.1', () => resolve({ db, port: server.address().port }));
  });
}

const started = start();
process.on('disconnect', () => process.exit());
process.on('message', async (sets) => {
  const { db, port } = await started;
  for (const [name, rows] of Object.entries(sets)) {
    await db.run(cds.ql.DELETE.from(`Monitor.${name}`));
    if (rows.length > 0) await db.run(cds.ql.INSERT.into(`Monitor.${name}`).entries(rows));
  }
  process.send(port);
});
