// page.mjs FOLDER NAME [PART-OF-A-TEST'S-NAME]
// Tests the page round page-game.c, which has been shipped as NAME and unpacked in FOLDER/game.
// Screenshots go to FOLDER.
import assert from 'node:assert/strict';
import {existsSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {resolve} from 'node:path';
import {Browser, serve, waitFor} from './chromium.mjs';

const folder = resolve(process.argv[2]);
const [gameName, only = ''] = process.argv.slice(3);
const server = await serve(folder);
const address = `${server.url}/game/index.html`;
rmSync(`${folder}/profile`, {recursive: true, force: true});
const browser =
  new Browser(`${folder}/profile`, ['--autoplay-policy=document-user-activation-required']);

const CONTROL = 2;
const untilState = (tab, state) => tab.until(state => document.body.dataset.state === state, state);
const textOf = (tab, selector) => tab.run(it => document.querySelector(it).innerText, selector);
const atStart = (tab, action) =>
  tab.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${action})()`});
const printed = (tab, start) => waitFor(start, () => tab.log.find(line => line.startsWith(start)));

async function newTab() {
  const tab = await browser.newTab();
  await tab.resize(320, 180);
  return tab;
}

async function play(tab, query = '') {
  await tab.go(address + query);
  await untilState(tab, 'playing');
  await tab.frames(2);
}

async function report(tab) {
  tab.log.length = 0;
  await tab.press('Space');
  return printed(tab, 'report:');
}

// Presses a key, and waits for the step that takes it.
async function command(tab, key) {
  await tab.press(key);
  return report(tab);
}

async function useTool(tab, selector) {
  const [x, y] = await tab.centreOf(selector);
  await waitFor('the tools', async () => {
    await tab.send('Input.dispatchMouseEvent', {type: 'mouseMoved', x, y});
    return tab.run(() => !document.querySelector('#tools.idle'));
  });
  await tab.touch(x, y);
}

// Returns the middle row of a screenshot, with r for red, b for blue, - for black and ? for others.
async function middleRow(tab, name) {
  await tab.frames(3);
  return tab.run(async png => {
    const image = await createImageBitmap(await (await fetch(`data:;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, 1).getContext('2d');
    context.drawImage(image, 0, -Math.floor(image.height / 2));
    const letters = {0xff0000ff: 'r', 0xffff0000: 'b', 0xff000000: '-'};
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, 1).data.buffer);
    return Array.from(pixels, pixel => letters[pixel] ?? '?').join('');
  }, await tab.screenshot(`${folder}/${name}.png`));
}

const stripes = factor => ('r'.repeat(factor) + 'b'.repeat(factor)).repeat(80);

const tests = {
  async 'shows progress, and the name as text'(tab) {
    const bytes = readFileSync(`${folder}/game/program.bin`);
    let held;
    server.intercept = (path, response) => path.endsWith('program.bin') &&
      (held = response).write(bytes.subarray(0, bytes.length / 2)) !== undefined;
    await tab.go(address);
    await tab.until(() => Math.abs(document.querySelector('progress').position - 0.5) < 0.02);
    await tab.screenshot(`${folder}/loading.png`);
    assert.equal(await textOf(tab, 'h1'), gameName);
    held.end(bytes.subarray(bytes.length / 2));
    await untilState(tab, 'playing');
  },

  async 'loads from a host that has the browser unpack its files'(tab) {
    server.intercept = (path, response) => path.endsWith('.bin') &&
      response.writeHead(200, {'Content-Encoding': 'gzip'}).end(readFileSync(folder + path));
    await play(tab);
  },

  async 'says why it cannot load or start'(tab) {
    const expectFailure = async (url, pattern) => {
      await tab.go(url);
      await untilState(tab, 'failed');
      assert.match(await textOf(tab, '#panel'), pattern);
    };
    await expectFailure(`${address}?seed=x`, /could not start.*--seed needs a whole number/s);
    await tab.screenshot(`${folder}/failed.png`);
    await expectFailure(`${address}?join=127.0.0.1:1&code=x`, /cannot play online/);
    await expectFailure(`file://${folder}/game/index.html`, /only from a web server/);
    server.intercept = (path, response) => path.endsWith('assets.bin') && response.writeHead(404).end();
    await expectFailure(address, /could not be loaded.*assets.bin.*404/s);
    server.intercept = (path, response) => path.endsWith('program.bin') && response.end('junk');
    await expectFailure(address, /program.bin is damaged/);
  },

  async 'fits the window with sharp pixels'(tab) {
    await play(tab, '?v=123'); // as itch.io adds
    assert.equal(await middleRow(tab, 'twice'), stripes(2));
    await tab.resize(512, 288, 1.25);
    assert.equal(await middleRow(tab, 'ratio'), stripes(4));
    await tab.resize(260, 135, 2);
    assert.equal(await middleRow(tab, 'wide'), '-'.repeat(20) + stripes(3) + '-'.repeat(20));
  },

  async 'draws without WebGL'(tab) {
    await atStart(tab, () => {
      const {getContext} = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function(kind) {
        return kind === '2d' ? getContext.call(this, kind) : null;
      };
    });
    await play(tab);
    assert.equal(await middleRow(tab, 'software'), stripes(2));
  },

  async 'takes 60 steps a second at any rate of frames'(tab) {
    await atStart(tab, () => {
      const rate = location.hash.slice(1);
      window.frameCount = 0;
      performance.now = () => frameCount * 1000 / rate;
      window.requestAnimationFrame = action => setTimeout(() => action(frameCount++));
    });
    for (const rate of [30, 60, 144]) {
      await tab.go(`${address}?frames=60&v=${rate}#${rate}`);
      await untilState(tab, 'ended');
      const frames = await tab.run(() => frameCount);
      assert.ok(frames >= rate && frames <= rate + 3, `${frames} frames at ${rate} a second`);
    }
  },

  async 'starts sound at the first input, and pauses when hidden'(tab) {
    await play(tab);
    assert.equal(await tab.run(() => audio.state), 'suspended');
    const stepOf = line => Number(/step=(\d+)/.exec(line)[1]);
    await report(tab);
    await tab.until(() => game.SDL2.audio.currentOutputBuffer.getChannelData(0).some(x => x > 0.1));
    const start = Date.now();
    const before = stepOf(await report(tab));
    const other = await newTab();
    await tab.until(() => document.hidden && audio.state === 'suspended');
    const hiddenAt = Date.now();
    await other.frames(60);
    const hiddenFor = Date.now() - hiddenAt;
    await other.close();
    await tab.send('Page.bringToFront');
    await tab.until(() => audio.state === 'running');
    const steps = stepOf(await report(tab)) - before;
    assert.ok(steps <= (Date.now() - start - hiddenFor) * 60 / 1000 + 5, `${steps} steps`);
  },

  async 'takes keys in an iframe, but for shortcuts, and does not scroll'(tab) {
    // Another host name makes it another site, as on itch.io.
    writeFileSync(`${folder}/host.html`, `<body style="margin: 0; height: 9000px"><input>
      <iframe src="${address.replace('127.0.0.1', 'localhost')}" allow="fullscreen"
              style="position: absolute; top: 40px; left: 0; border: 0; width: 320px"></iframe>`);
    await tab.go(`${server.url}/host.html`);
    await waitFor('the game', async () => {
      await tab.click(10, 10);
      await tab.click(100, 100);
      return tab.log.some(line => line.startsWith('click:'));
    });
    await command(tab, 'ArrowDown');
    assert.equal(await tab.run(() => scrollY), 0);

    await play(tab);
    await tab.run(() => {
      window.cancelled = [];
      const {preventDefault} = Event.prototype;
      Event.prototype.preventDefault = function() {
        this.type === 'keydown' && cancelled.push(this.code);
        preventDefault.call(this);
      };
    });
    await tab.press('KeyA', CONTROL);
    await tab.press('ArrowUp', CONTROL);
    assert.match(await report(tab), /slots=\./);
    assert.deepEqual(await tab.run(() => cancelled), ['ArrowUp', 'Space']);
  },

  async 'takes touches as the pointer, and in menus'(tab) {
    await tab.resize(520, 270, 2);
    await play(tab);
    await tab.touch(20 + 3 * 40 + 1, 3 * 70 + 1);
    assert.equal(await printed(tab, 'click:'), 'click: 40 70');
    await useTool(tab, '#pause');
    await waitFor('the menu', async () => /\?/.test(await middleRow(tab, 'menu')));
    await tab.touch(260, 3 * 64); // Quit
    await untilState(tab, 'ended');
    await tab.screenshot(`${folder}/ended.png`);
    await tab.touch(...await tab.centreOf('#again'));
    await untilState(tab, 'playing');
  },

  async 'goes full screen by a key, a button and the setting'(tab) {
    const untilFull = full => tab.until(full => !!document.fullscreenElement === full, full);
    await play(tab);
    await tab.press('F11');
    await untilFull(true);
    await tab.press('F11');
    await untilFull(false);
    await useTool(tab, '#full-screen');
    await untilFull(true);
    await tab.frames(2);
    await play(tab);
    await tab.press('Space');
    await untilFull(true);
  },

  async 'keeps saves, settings and the best score, apart from other games'(tab) {
    await play(tab);
    await command(tab, 'KeyA');
    await command(tab, 'KeyB');
    await command(tab, 'KeyS');
    await tab.press('Minus');
    await play(tab);
    assert.match(await command(tab, 'KeyD'), /best=77 volume=90 slots=b\./);
    await play(tab);
    assert.match(await report(tab), /slots=b\./);
    const page = readFileSync(`${folder}/game/index.html`, 'utf8');
    writeFileSync(`${folder}/game/other.html`, page.replace('data-name="', '$&other '));
    await tab.go(`${server.url}/game/other.html`);
    await untilState(tab, 'playing');
    assert.match(await report(tab), /best=0 volume=100 slots=\./);
  },

  async 'loses no save to a second tab'(tab) {
    await play(tab);
    const other = await newTab();
    await play(other);
    await command(other, 'KeyA');
    await tab.until(() => game.FS.readdir('/libsdl/page').some(name => name.endsWith('.save')));
    await other.close();
    await tab.send('Page.bringToFront');
    assert.match(await command(tab, 'KeyB'), /slots=ab?\./);
    await play(tab);
    assert.match(await report(tab), /slots=ab\./);
  },

  async 'says so if storage is full or refused'(tab) {
    const untilWarned = is => tab.until(is => document.querySelector('#warning').hidden !== is, is);
    await play(tab);
    await tab.run(() => {
      window.realPut = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await command(tab, 'KeyA');
    await untilWarned(true);
    await tab.run(() => void (IDBObjectStore.prototype.put = realPut));
    await command(tab, 'KeyB');
    await untilWarned(false);
    await play(tab);
    assert.match(await report(tab), /slots=ab\./);

    await atStart(tab, () => indexedDB.open = () => {
      throw new DOMException('', 'SecurityError');
    });
    await play(tab);
    await untilWarned(true);
    assert.match(await command(tab, 'KeyA'), /slots=a\./);
    await tab.screenshot(`${folder}/refused.png`);
  },

  async 'hands out a recording, and replays it'(tab) {
    await browser.send('Browser.setDownloadBehavior', {behavior: 'allow', downloadPath: folder});
    await play(tab);
    await useTool(tab, '#more');
    await tab.touch(...await tab.centreOf('a[href^="?record"]'));
    await tab.until(() => location.search && document.body.dataset.state === 'playing');
    const line = await command(tab, 'KeyN');
    await useTool(tab, '#more');
    const finish = await tab.centreOf('#finish');
    await tab.screenshot(`${folder}/tools.png`);
    await tab.touch(...finish);
    await untilState(tab, 'ended');
    rmSync(`${folder}/mine.play`, {force: true});
    await tab.run(() => {
      document.querySelector('#downloads a').download = 'mine.play';
      document.querySelector('#downloads a').scrollIntoView();
    });
    await tab.touch(...await tab.centreOf('#downloads a'));
    await waitFor('the download', () => existsSync(`${folder}/mine.play`));

    await tab.go(`${address}?replay&headless`);
    await untilState(tab, 'choosing');
    await tab.chooseFile('#chooser', `${folder}/mine.play`);
    await untilState(tab, 'ended');
    assert.equal(tab.log[0], 'nested: 300');
    assert.equal(tab.log[1].split(' ')[1], line.split(' ')[1]);
  },

  async 'refuses callbacks that nest for ever, and plays on'(tab) {
    await play(tab);
    for (let round = 0; round < 20; round++) {
      tab.log.length = 0;
      await tab.press('KeyR');
      const line = await printed(tab, 'nested:');
      assert.ok(line.match(/^nested: (\d+) and refused$/)[1] > 300, line);
    }
    await report(tab);
  },

  async 'says that it has crashed, and still hands out the recording'(tab) {
    await play(tab, '?record');
    await tab.press('KeyC');
    await untilState(tab, 'failed');
    assert.match(await textOf(tab, '#panel'), /has crashed.*Download/s);
    await tab.screenshot(`${folder}/crashed.png`);
  },
};

for (const [name, test] of Object.entries(tests).filter(([name]) => name.includes(only))) {
  const tab = await newTab();
  try {
    await test(tab);
    console.log(`ok: the page ${name}`);
  } catch (error) {
    console.log(`FAILED: the page ${name}\n${error.stack}\n${tab.log.join('\n')}`);
    await tab.screenshot(`${folder}/FAILED ${name}.png`);
    process.exitCode = 1;
  }
  server.intercept = null;
  await tab.go('about:blank');
  await tab.send('Storage.clearDataForOrigin', {origin: server.url, storageTypes: 'all'});
  await tab.close();
}
await browser.close();
server.closeAllConnections();
