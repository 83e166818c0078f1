// Manifold, as WebAssembly, at the work of csg_bench.cpp. Prints the mean seconds of the last ten hits, each
// with the changed meshes read back.
//
//     node manifold.mjs whole|tiled CASES     wall_face, on one wall or on 120 tiles of 1 m
//     node manifold.mjs sphere CASES          hits on a sphere of about 81,920 triangles
import { readFileSync } from "node:fs";
import load from "manifold-3d";

const [work, cases] = process.argv.slice(2);
const wasm = await load();
wasm.setup();
const { Manifold, Mesh } = wasm;

function rows(name, separator) {
  return readFileSync(`${cases}/${name}`, "utf8").trim().split("\n").map((row) => row.trim().split(separator));
}

function model(name) {
  const numbers = (tag) => rows(name, " ").flatMap(([first, ...rest]) => (first === tag ? rest.map(Number) : []));
  const triVerts = Uint32Array.from(numbers("f"), (index) => index - 1);
  return new Manifold(new Mesh({ numProp: 3, vertProperties: Float32Array.from(numbers("v")), triVerts }));
}

function tiles() {
  const unit = Manifold.cube([1, 1, 0.5]);
  return Array.from({ length: 120 }, (_, i) => unit.translate([i % 20, Math.floor(i / 20), 0]));
}

function hitsRoundSphere() {
  return Array.from({ length: 12 }, (_, i) => [Math.cos(i / 2), 0, Math.sin(i / 2), 0.1]);
}

const cutter = model("icosphere80.obj");
const solids = { whole: () => [model("wall.obj")], tiled: tiles, sphere: () => [Manifold.sphere(1, 404)] }[work]();
const boxes = solids.map((solid) => solid.boundingBox());
const hits = work === "sphere" ? hitsRoundSphere() : rows("wall_face.csv", ",").slice(1).map((row) => row.map(Number));

let start;
hits.forEach(([x, y, z, radius], number) => {
  if (number === hits.length - 10) start = process.cpuUsage();
  const scaled = cutter.scale(radius);
  const placed = scaled.translate([x, y, z]);
  boxes.forEach(({ min, max }, i) => {
    if (x + radius < min[0] || x - radius > max[0] || y + radius < min[1] || y - radius > max[1]) return;
    const rest = solids[i].subtract(placed);
    rest.getMesh();
    solids[i].delete();
    solids[i] = rest;
  });
  scaled.delete();
  placed.delete();
});
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1e7);
