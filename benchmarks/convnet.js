// Times ConvNetJS on the job that arrives as JSON on stdin, and prints its seconds per epoch.

import { readFileSync } from "node:fs";
import convnet from "convnetjs";

/** @type {{x: number[][], y: number[], hidden: number[], batch: number, rate: number, momentum: number, seconds: number}} */
const job = JSON.parse(readFileSync(0, "utf8"));
const network = new convnet.Net();
network.makeLayers([
  { type: "input", out_sx: 1, out_sy: 1, out_depth: 2 },
  ...job.hidden.map((neurons) => ({ type: "fc", num_neurons: neurons, activation: "tanh" })),
  { type: "softmax", num_classes: 2 },
]);
const settings = { learning_rate: job.rate, momentum: job.momentum, batch_size: job.batch };
const trainer = new convnet.SGDTrainer(network, settings);
const rows = job.x.map((row) => new convnet.Vol(row));

function secondsPerEpoch() {
  const start = performance.now();
  let epochs = 0;
  do {
    for (let row = 0; row < rows.length; row++) trainer.train(rows[row], job.y[row]);
    epochs++;
  } while (performance.now() - start < job.seconds * 1000);
  return (performance.now() - start) / 1000 / epochs;
}

secondsPerEpoch(); // Lets the compiler warm up.
console.log(Math.min(secondsPerEpoch(), secondsPerEpoch(), secondsPerEpoch()));
