// Loads a game, runs its frames, and tells the player how it has ended.
'use strict';

const {name: gameName, version, downloadSize} = document.documentElement.dataset;
const element = id => document.getElementById(id);
const canvas = element('canvas');

// The options that the address may have, as in index.html?seed=7&record. Hosts add others.
const PLAIN_OPTIONS = ['seed', 'frames', 'headless', 'serve', 'join', 'players', 'code'];
const INPUT_OPTIONS = {replay: 'Choose a recording.', load: 'Choose a saved game.'};
const OUTPUT_OPTIONS = {record: 'play', save: 'save', screenshot: 'png'};
const query = new URLSearchParams(location.search);
const outputs = Object.keys(OUTPUT_OPTIONS).filter(option => query.has(option));
const outputPath = option => `/output/game.${OUTPUT_OPTIONS[option]}`;

const MOST_LINES_SHOWN = 12;
const TOOLS_MILLISECONDS = 2500;

const printed = []; // the game's last lines of output
let game = null; // Emscripten's module
let audio = null;

// One of loading, choosing, playing, ended and failed. Style sheets and tests can read it.
const state = () => document.body.dataset.state;
const isPlaying = () => state() === 'playing';

function show(newState, message = '') {
  document.body.dataset.state = newState;
  element('message').textContent = message;
  element('panel').hidden = isPlaying();
  element('tools').hidden = !isPlaying();
  element('progress').hidden = newState !== 'loading';
  element('chooser').hidden = newState !== 'choosing';
  element('again').hidden = newState === 'loading';
  element('again').textContent = newState === 'choosing' ? 'Just play' : 'Play again';
}

function warn(text) {
  element('warning').hidden = !text;
  element('warning').lastChild.textContent = text;
}

function note(line) {
  printed.push(line);
  printed.splice(0, printed.length - MOST_LINES_SHOWN);
}

function offerDownloads() {
  for (const option of outputs.filter(option => game?.FS.analyzePath(outputPath(option)).exists)) {
    const link = element('downloads').appendChild(document.createElement('a'));
    link.download = `${gameName}.${OUTPUT_OPTIONS[option]}`;
    link.href = URL.createObjectURL(new Blob([game.FS.readFile(outputPath(option))]));
    link.textContent = `Download ${link.download}`;
  }
}

// The first reason counts: whatever fails after it only follows from it.
function stop(newState, message, error) {
  if (state() === 'ended' || state() === 'failed') {
    return;
  }
  if (error) {
    console.error(error);
    note(error.message ?? String(error));
  }
  show(newState, message);
  element('details').textContent = printed.join('\n');
  offerDownloads(); // after a crash too, which the recording will repeat
  page.fullScreen.set(false);
  if (audio && audio.state !== 'closed') {
    audio.close();
  }
}

function crash(error) {
  stop('failed', isPlaying() ? 'The game has crashed.' : 'The game could not start.', error);
}

// What library.js calls.
const page = {
  wantsQuit: false,
  fullScreen: new FullScreen(),

  pixels() {
    const {width, height} = canvas.getBoundingClientRect();
    return {width: Math.round(width * devicePixelRatio),
            height: Math.round(height * devicePixelRatio)};
  },

  // A hidden page gets no animation frames, so its game stands still.
  run(frame, suspend) {
    const whilePlaying = action => () => {
      try {
        isPlaying() && action();
      } catch (error) {
        error.name === 'ExitStatus' ? page.end(error.status) : crash(error);
      }
    };
    const nextFrame = whilePlaying(() => {
      requestAnimationFrame(nextFrame);
      frame();
    });
    requestAnimationFrame(nextFrame);
    for (const type of ['visibilitychange', 'beforeunload', 'pagehide']) {
      addEventListener(type, whilePlaying(suspend));
    }
    canvas.addEventListener('webglcontextlost', whilePlaying(() => {
      suspend();
      stop('failed', 'The browser has taken the graphics card from the game.');
    }));
    show('playing');
    canvas.focus({preventScroll: true});
  },

  end(status) {
    if (status === 0) {
      stop('ended', 'The game has ended.');
    } else {
      stop('failed', isPlaying() ? 'The game has ended with an error.'
                                 : 'The game could not start.');
    }
  },
};

function setUpTools() {
  const tools = element('tools');
  const menu = element('menu');
  let timer;
  const wake = () => {
    tools.classList.remove('idle');
    clearTimeout(timer);
    timer = setTimeout(() => tools.classList.toggle('idle', menu.hidden), TOOLS_MILLISECONDS);
  };
  // Only near their corner, so that they take no click or tap that is meant for the game.
  for (const type of ['pointermove', 'pointerup']) {
    addEventListener(type, ({clientX, clientY, pointerType}) => {
      const isNear = clientX > innerWidth - tools.offsetWidth && clientY < tools.offsetHeight;
      if (isNear || (pointerType === 'touch' && type === 'pointerup')) {
        setTimeout(wake, 100); // after this tap's click
      }
    });
  }
  canvas.addEventListener('pointerdown', () => {
    if (!menu.hidden) {
      menu.hidden = true;
      wake();
    }
  });
  tools.addEventListener('click', () => canvas.focus({preventScroll: true}));
  element('pause').onclick = tapPauseKey;
  element('full-screen').onclick = () => page.fullScreen.set(!page.fullScreen.isWanted);
  element('full-screen').hidden = !document.fullscreenEnabled;
  element('more').onclick = () => menu.hidden = !menu.hidden;
  element('finish').hidden = outputs.length === 0;
  element('finish').onclick = event => {
    event.preventDefault();
    page.wantsQuit = true;
  };
  element('again').onclick = () => location.search ? location.search = '' : location.reload();
  element('warning').firstChild.onclick = () => {
    warn('');
    canvas.focus({preventScroll: true});
  };
}

// The files are packed with gzip, since many hosts compress only the endings that they know. Some
// tell the browser to unpack them.
async function download(file) {
  const response = await fetch(`${file}?${version}`).catch(error => {
    throw new Error(`${file}: ${error.message}`);
  });
  if (!response.ok) {
    throw new Error(`${file}: the server answers ${response.status} ${response.statusText}`);
  }
  const progress = element('progress');
  progress.max = downloadSize;
  const parts = [];
  const reader = response.body.getReader();
  for (let part; (part = (await reader.read()).value);) {
    parts.push(part);
    progress.value += part.length;
  }
  const stream = new Blob(parts).stream();
  const isUnpacked = /gzip/.test(response.headers.get('Content-Encoding')) &&
    !(parts[0]?.[0] === 0x1f && parts[0][1] === 0x8b);
  return new Response(isUnpacked ? stream : stream.pipeThrough(new DecompressionStream('gzip')))
    .arrayBuffer().catch(() => {
      throw new Error(`${file} is damaged or incomplete`);
    });
}

function loadScript(file) {
  return new Promise((resolve, reject) => {
    document.head.append(Object.assign(document.createElement('script'), {
      src: `${file}?${version}`,
      onload: resolve,
      onerror: () => reject(new Error(`${file}: cannot load it`)),
    }));
  });
}

async function load() {
  if (location.protocol === 'file:') {
    throw new Error('A browser runs this game only from a web server, not from a folder.');
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    throw new Error('This browser is too old for it.');
  }
  const [wasmBinary, assets] =
    await Promise.all([download('program.bin'), download('assets.bin'), loadScript('game.js')]);
  audio = makeAudioContext();
  game = await makeGame({
    page, canvas, wasmBinary,
    thisProgram: gameName,
    SDL2: {audioContext: audio},
    getPreloadedPackage: () => assets,
    print: line => { console.log(line); note(line); },
    printErr: line => { console.warn(line); note(line); },
    quit: (status, error) => { throw error; },
  });
  await new SavedFiles(gameName, warn).attach(game.FS);
}

// Asks the player for a file, and returns its path for the game.
async function chooseFile(option) {
  show('choosing', INPUT_OPTIONS[option]);
  const chooser = element('chooser');
  chooser.value = '';
  await new Promise(resolve => chooser.onchange = resolve);
  const [file] = chooser.files;
  game.FS.writeFile(`/input/${file.name}`, new Uint8Array(await file.arrayBuffer()));
  return file.name;
}

async function commandLine() {
  const words = outputs.map(option => `--${option}=${outputPath(option)}`);
  for (const [option, value] of query) {
    if (PLAIN_OPTIONS.includes(option)) {
      words.push(value ? `--${option}=${value}` : `--${option}`);
    } else if (Object.hasOwn(INPUT_OPTIONS, option)) {
      words.push(`--${option}=${await chooseFile(option)}`);
    }
  }
  return words;
}

async function start() {
  show('loading', 'Loading…');
  setUpTools();
  filterInput(canvas, isPlaying);
  addEventListener('error', event => event.error && crash(event.error)); // as in the sound's callback
  try {
    await load();
  } catch (error) {
    stop('failed', 'The game could not be loaded.', error);
    return;
  }
  game.FS.mkdir('/input');
  game.FS.mkdir('/output');
  game.FS.chdir('/input');
  const status = game.callMain(await commandLine());
  if (!isPlaying()) {
    page.end(status);
  }
}

start().catch(crash);
