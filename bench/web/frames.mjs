// frames.mjs FOLDER
// Times the scenes of frame_web.c in Chromium. doc/benchmark.md has the method.
import {rmSync} from 'node:fs';
import {Browser, serve} from '../../tests/ports/chromium.mjs';

const [CALLBACKS, DECLARED, PLAIN, BATCHED] = [0, 1, 2, 3];
const [SPRITES, TEXT, SHAPES, PARTICLES] = [0, 1, 2, 3];
const WARM_UP_FRAMES = 15, TIMED_FRAMES = 60, ROUNDS = 5;

const folder = process.argv[2];
const server = await serve(`${folder}/frame`);
rmSync(`${folder}/profile`, {recursive: true, force: true});
const browser =
  new Browser(`${folder}/profile`, ['--disable-gl-drawing-for-tests', '--js-flags=--no-liftoff']);
const tab = await browser.newTab();
await tab.resize(1280, 720);
await tab.send('Performance.enable', {timeDomain: 'threadTicks'});

async function cpuSeconds() {
  const {metrics} = await tab.send('Performance.getMetrics');
  return metrics.find(metric => metric.name === 'TaskDuration').value;
}

// Returns the microseconds of a frame.
async function time(way, kind, count) {
  await tab.go(`${server.url}/index.html?code=${way},${kind},${count}`);
  await tab.until(() => document.body.dataset.state !== 'loading');
  await tab.frames(WARM_UP_FRAMES);
  const start = await cpuSeconds();
  await tab.frames(TIMED_FRAMES);
  const seconds = await cpuSeconds() - start;
  if (await tab.run(() => document.body.dataset.state !== 'playing')) {
    throw new Error(`a scene has failed: ${tab.log.join('\n')}`);
  }
  return seconds * 1e6 / TIMED_FRAMES;
}

// The ways take turns. Returns the median of each.
async function timeEach(ways, kind, count) {
  const times = ways.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, way] of ways.entries()) {
      times[at].push(await time(way, kind, count));
    }
  }
  return times.map(rounds => rounds.sort((a, b) => a - b)[ROUNDS >> 1]);
}

function printTable(heading, rows) {
  const figure = value => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
  const cells = rows.map(row => row.map(cell => typeof cell === 'number' ? figure(cell) : cell));
  const widths = cells[0].map((_, i) => Math.max(...cells.map(row => row[i].length)));
  const lines = cells.map(
    row => `| ${row.map((cell, i) => cell[i ? 'padStart' : 'padEnd'](widths[i])).join(' | ')} |`);
  lines.splice(1, 0, `|${widths.map((width, i) => '-'.repeat(width + 1) + (i ? ':' : '-')).join('|')}|`);
  console.log(`### ${heading}\n\n${lines.join('\n')}\n`);
}

try {
  const sprites = [['Sprites', 'Callbacks', 'Declared', 'Plain SDL', 'SDL in batches',
                    'Callbacks / plain', 'Declared / plain']];
  for (const count of [2000, 8000, 20000]) {
    const times = await timeEach([CALLBACKS, DECLARED, PLAIN, BATCHED], SPRITES, count);
    const ns = times.map(microseconds => microseconds * 1000 / count);
    sprites.push([count.toLocaleString('en'), ...ns, ns[CALLBACKS] / ns[PLAIN], ns[DECLARED] / ns[PLAIN]]);
  }
  printTable("A browser's frame of moving sprites, in ns for a sprite", sprites);

  const others = [['Scene', 'vg3obj', 'Plain SDL', 'vg3obj / plain']];
  for (const [name, kind, count] of [['text: 10,000 letters', TEXT, 10000],
                                     ['shapes: 4,000', SHAPES, 4000],
                                     ['particles: 4,096', PARTICLES, 4096]]) {
    const [host, plain] = await timeEach([CALLBACKS, PLAIN], kind, count);
    others.push([name, host, plain, host / plain]);
  }
  printTable("A browser's frame of other things, in microseconds", others);
} finally {
  await browser.close();
}
