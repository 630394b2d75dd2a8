// player.mjs HOME [OPTION]...
// Plays the page in HOME/game as if it were a program with those options. Unless it is headless, each
// line of input is one of `commands`, and is answered with an empty line.
import {readFileSync, writeFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {createInterface} from 'node:readline';
import {parseArgs} from 'node:util';
import {Browser, serve} from './chromium.mjs';

const text = {type: 'string'};
const {positionals: [home], values: options} = parseArgs({
  allowPositionals: true,
  options: {headless: {type: 'boolean'}, frames: text, load: text, replay: text, record: text, save: text},
});

// Saves belong to an origin, so each start takes the port of the first.
const portFile = `${home}/port`;
const server = await serve(`${home}/game`, Number(readFileSync(portFile, {flag: 'a+'})));
writeFileSync(portFile, String(server.address().port));

const browser = new Browser(`${home}/profile`);
const tab = await browser.newTab();
const codeOf = key => ({Return: 'Enter', Escape: 'Escape', space: 'Space'})[key] ?? `Arrow${key}`;

const commands = {
  wait: () => tab.until(() => document.body.dataset.state === 'playing'),
  down: key => tab.key('rawKeyDown', codeOf(key)),
  up: key => tab.key('keyUp', codeOf(key)),
  screenshot: path => tab.screenshot(path),
};

async function takeCommands() {
  for await (const line of createInterface(process.stdin)) {
    if (line === 'stop') {
      break;
    }
    const [, command, argument] = /^(\S+) ?(.*)/.exec(line);
    await commands[command](argument);
    console.log();
  }
  process.stdin.destroy();
  await tab.run(() => document.querySelector('#finish').click());
}

async function download(ending, path) {
  writeFileSync(path, Buffer.from(await tab.run(async ending => {
    const response = await fetch(document.querySelector(`a[download$="${ending}"]`).href);
    return Array.from(new Uint8Array(await response.arrayBuffer()));
  }, ending)));
}

try {
  await tab.resize(960, 540);
  const query = new URLSearchParams({...options, ...options.headless && {headless: ''}});
  await tab.go(`${server.url}/index.html?${query}`);
  if (options.replay ?? options.load) {
    await tab.until(() => document.body.dataset.state === 'choosing');
    await tab.chooseFile('#chooser', resolve(options.replay ?? options.load));
  }
  if (!options.headless) {
    await takeCommands();
  }
  const state = await tab.until(() => /ended|failed/.exec(document.body.dataset.state)?.[0]);
  if (state === 'failed') {
    throw new Error('the game has failed');
  }
  options.record && await download('.play', options.record);
  options.save && await download('.save', options.save);
} finally {
  tab.log.forEach(line => console[options.headless ? 'log' : 'error'](line));
  await browser.close();
}
