// What the page does with input before SDL gets it: focus, shortcuts, sound and the full screen.
'use strict';

const INPUT_EVENTS = ['keydown', 'pointerdown', 'pointerup', 'gamepadconnected'];

// A browser grants the full screen only just after an input, so a wish waits for the next one.
class FullScreen {
  isWanted = false;

  constructor() {
    document.addEventListener('fullscreenchange',
                              () => this.isWanted = !!document.fullscreenElement);
    INPUT_EVENTS.forEach(type => addEventListener(type, () => this.#request(), true));
  }

  set(isWanted) {
    this.isWanted = isWanted && !!document.fullscreenEnabled;
    if (!isWanted && document.fullscreenElement) {
      document.exitFullscreen().catch(console.warn);
    }
    this.#request();
  }

  #request() {
    if (this.isWanted && !document.fullscreenElement && navigator.userActivation?.isActive) {
      document.documentElement.requestFullscreen({navigationUI: 'hide'}).catch(console.warn);
    }
  }
}

// Returns the context for SDL, at the mixer's rate so that the browser does the resampling.
function makeAudioContext() {
  const context = new AudioContext({sampleRate: 44100});
  const update = () => {
    if (context.state !== 'closed') {
      document.hidden ? context.suspend() : context.resume();
    }
  };
  [...INPUT_EVENTS, 'visibilitychange'].forEach(type => addEventListener(type, update, true));
  return context;
}

// Control with an arrow or the space bar stays the game's, since games fire with it.
function isBrowserShortcut({key, ctrlKey, metaKey, altKey}) {
  return metaKey || /^F(5|6|12)$/.test(key) ||
    (ctrlKey && /^(\S|Tab|Page.*|F4)$/.test(key)) ||
    (altKey && /^(ArrowLeft|ArrowRight|Home|F4|d)$/.test(key));
}

// SDL cancels each key, wheel turn and click that reaches it, so none of them scrolls the page.
// `isPlaying` returns whether they should reach it.
function filterInput(canvas, isPlaying) {
  const keepFromGame = (type, test) =>
    addEventListener(type, event => test(event) && event.stopImmediatePropagation(), true);
  keepFromGame('keydown', event => !isPlaying() || isBrowserShortcut(event));
  keepFromGame('keyup', () => !isPlaying());
  keepFromGame('keypress', () => true);
  keepFromGame('wheel', event => event.ctrlKey);
  canvas.addEventListener('contextmenu', event => event.preventDefault());
  // A cancelled click gives no focus, and in an iframe the keys would go to the page around it.
  canvas.addEventListener('pointerdown', () => canvas.focus({preventScroll: true}));
}

function tapPauseKey() {
  for (const type of ['keydown', 'keyup']) {
    dispatchEvent(new KeyboardEvent(type, {key: 'Pause', code: 'Pause', keyCode: 19}));
  }
}
