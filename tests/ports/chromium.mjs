// Headless Chromium through the DevTools protocol on a pipe, and a web server on localhost.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {readFile, writeFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname, join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

const PATIENCE_MILLISECONDS = 1000 * (process.env.PATIENCE_SECONDS ?? 90);

// Returns the first true result of `test`.
export async function waitFor(what, test) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MILLISECONDS; await sleep(30)) {
    const result = await test();
    if (result) {
      return result;
    }
  }
  throw new Error(`timed out waiting for ${what}`);
}

// Returns a server with its `url`. Its `intercept` may answer a request first, and return true.
export async function serve(folder, port = 0) {
  const types = {'.html': 'text/html', '.js': 'text/javascript'};
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname);
    if (!await server.intercept?.(path, response)) {
      const bytes = path.includes('..') ? null : await readFile(join(folder, path)).catch(() => null);
      response.writeHead(bytes ? 200 : 404, {'Content-Type': types[extname(path)] ?? 'text/plain'});
      response.end(bytes);
    }
  });
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return Object.assign(server, {url: `http://127.0.0.1:${server.address().port}`});
}

export class Browser {
  #process;
  #waiting = new Map(); // by a command's id
  #tabs = new Map(); // by session
  #lastId = 0;

  constructor(profileFolder, flags = []) {
    this.#process = spawn(process.env.CHROMIUM ?? 'chromium', [
      '--headless', '--remote-debugging-pipe', `--user-data-dir=${profileFolder}`, '--mute-audio',
      '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
      '--disable-background-networking', '--disable-component-update', '--disable-sync',
      '--disable-site-isolation-trials', // so that a tab's session has the console of its iframes
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ...process.getuid() === 0 ? ['--no-sandbox'] : [], ...flags, 'about:blank',
    ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.#process.on('exit', () => this.#waiting.forEach(
      answer => answer({error: {message: 'Chromium has ended'}})));
    let rest = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (rest + text).split('\0');
      rest = messages.pop();
      messages.forEach(message => this.#receive(JSON.parse(message)));
    });
  }

  #receive(message) {
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
    if (message.method === 'Runtime.consoleAPICalled') {
      this.#tabs.get(message.sessionId).log.push(
        message.params.args.map(value => value.value ?? value.description).join(' '));
    }
  }

  async send(method, params, sessionId) {
    const id = ++this.#lastId;
    this.#process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
    const {result, error} = await new Promise(resolve => this.#waiting.set(id, resolve));
    if (error) {
      throw new Error(`${method}: ${error.message}`);
    }
    return result;
  }

  // The new tab hides the others.
  async newTab() {
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
    const {sessionId} = await this.send('Target.attachToTarget', {targetId, flatten: true});
    const tab = new Tab((method, params) => this.send(method, params, sessionId));
    tab.close = () => this.send('Target.closeTarget', {targetId});
    this.#tabs.set(sessionId, tab);
    await tab.send('Runtime.enable');
    await tab.send('Page.enable');
    return tab;
  }

  async close() {
    await Promise.all([once(this.#process, 'exit'), this.send('Browser.close').catch(() => {})]);
  }
}

const KEY_CODES = {
  Enter: 13, Escape: 27, Space: 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
  F11: 122, Minus: 189,
};

class Tab {
  log = []; // the console's lines

  constructor(send) {
    this.send = send;
  }

  // Runs a function in the page.
  async run(action, ...args) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
      expression: `(${action})(...${JSON.stringify(args)})`, awaitPromise: true, returnByValue: true,
    });
    if (exceptionDetails) {
      throw new Error(`${action}: ${exceptionDetails.exception.description}`);
    }
    return result.value;
  }

  until(test, ...args) {
    return waitFor(test, () => this.run(test, ...args).catch(() => false));
  }

  async go(url) {
    await this.run(() => window.isOld = true);
    this.log.length = 0;
    await this.send('Page.navigate', {url});
    await this.until(() => !window.isOld && document.readyState !== 'loading');
  }

  resize(width, height, deviceScaleFactor = 1) {
    return this.send('Emulation.setDeviceMetricsOverride',
                     {width, height, deviceScaleFactor, mobile: false});
  }

  frames(count) {
    return this.run(async count => {
      while (count-- > 0) {
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  // `code` is a KeyboardEvent's. The modifier for Control is 2.
  key(type, code, modifiers = 0) {
    const letter = /^Key(.)$/.exec(code)?.[1];
    return this.send('Input.dispatchKeyEvent', {
      type, code, modifiers,
      key: letter?.toLowerCase() ?? {Space: ' ', Minus: '-'}[code] ?? code,
      windowsVirtualKeyCode: letter?.charCodeAt(0) ?? KEY_CODES[code],
    });
  }

  async press(code, modifiers) {
    for (const type of ['rawKeyDown', 'keyUp']) {
      await this.key(type, code, modifiers);
      await this.frames(3);
    }
  }

  async touch(x, y) {
    await this.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: [{x, y}]});
    await this.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
  }

  async click(x, y) {
    for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased']) {
      const button = type === 'mouseMoved' ? {} : {button: 'left', clickCount: 1};
      await this.send('Input.dispatchMouseEvent', {type, x, y, ...button});
    }
  }

  centreOf(selector) {
    return this.until(selector => {
      const {x, y, width, height} = document.querySelector(selector).getBoundingClientRect();
      return width > 0 && [x + width / 2, y + height / 2];
    }, selector);
  }

  async chooseFile(selector, path) {
    const {root} = await this.send('DOM.getDocument');
    const {nodeId} = await this.send('DOM.querySelector', {nodeId: root.nodeId, selector});
    await this.send('DOM.setFileInputFiles', {nodeId, files: [path]});
  }

  // Writes a PNG file, and returns it in Base64.
  async screenshot(path) {
    const {data} = await this.send('Page.captureScreenshot');
    await writeFile(path, data, 'base64');
    return data;
  }
}
