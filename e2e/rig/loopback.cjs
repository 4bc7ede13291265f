// Preloaded into a gateway under test, to keep it on loopback.
//
// Builds before 2026.9.5 cannot take a port in Feishu's `domain`, and only root may listen on 443.
// So the config names 127.0.0.1 with no port, and such connections go to the stand-in's port instead.
const { Socket } = require('node:net');

const LOOPBACK = new Set(['127.0.0.1', '::1', 'localhost']);
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  // net.connect() hands its arguments on as one array.
  const [options] = Array.isArray(args[0]) ? args[0] : args;
  const host = typeof options === 'object' && !options.path ? options.host : undefined;
  if (host && !LOOPBACK.has(host)) {
    process.nextTick(() => this.destroy(new Error(`The test rig allows no connection to ${host}`)));
    return this;
  }
  if (host && Number(options.port) === 443) options.port = Number(process.env.FPM_FEISHU_PORT);
  return connect.apply(this, args);
};
