// Runs a script on a batch of cases, each time in a new scope. See ../program/batch.rs.
// What a case leaves in a built-in object stays, so only a pass is believed, as from any batch.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const { format } = require("util");

const path = fs.realpathSync(process.argv[2]);
const { readFileSync } = fs;
const names = ["require", "module", "exports", "__filename", "__dirname"];
const script = require("vm").compileFunction(readFileSync(path, "utf8"), names, { filename: path });
const load = createRequire(path);
const batch = readFileSync(0);
const { stdout, exit } = process;
const write = stdout.write.bind(stdout);
const globals = new Set(Object.keys(globalThis));
let at = 0;
let input;
let output;

function line() {
  const start = at;
  at = batch.indexOf("\n", at) + 1;
  return batch.toString("latin1", start, at);
}

fs.readFileSync = (file, options) => {
  if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, options);
  const encoding = options && (options.encoding || options);
  return typeof encoding === "string" ? input.toString(encoding) : input;
};
stdout.write = (text) => Boolean((output += text));
console.log = (...values) => void (output += `${format(...values)}\n`);
process.exit = (status) => {
  throw { status: status || 0 };
};

let now = performance.now();
const deadline = now + Number(line()) / 1000;
while (now < deadline && at < batch.length) {
  const length = parseInt(line(), 10);
  input = batch.subarray(at, (at += length));
  output = "";
  let status = 0;
  try {
    const module = { exports: {} };
    script.call(module.exports, load, module, module.exports, path, process.cwd());
  } catch (error) {
    status = error && error.status === 0 ? 0 : 1;
  }
  // A name that was never declared is a global.
  for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
  const started = now;
  now = performance.now();
  write(`${output}\0end ${status || process.exitCode || 0} ${Math.round((now - started) * 1000)}\n`);
}
exit(0);
