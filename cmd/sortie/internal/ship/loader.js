
// Downloads the game, runs it, fetches its later parts behind it, and says why it waits or has ended.

const [cover, bar, status, again, hint, notice] = ["cover", "bar", "status", "again", "hint", "notice"].map((id) => document.getElementById(id));
const version = document.body.dataset.sortieVersion;
const contents = JSON.parse(document.body.dataset.contents);
const offline = new OfflineCopy();
const program = new Download(contents.program, offline);
const parts = contents.parts.map((part) => new Download(part, offline));
const downloads = [program, ...parts];

// How often, in milliseconds, the page looks at the downloads and the game.
const watchPeriod = 100;
// A game that waits for a part is held up by it once so many looks in a row have found no new frame.
const heldUpAfter = 5;

// awaited holds the parts that some of the game's code has waited for. Its frames may go on meanwhile.
const awaited = new Set();
let waitsForAll = 0, running = false, superseded = false, askedForNewer = 0;
let lastFrames = 0, looksWithoutFrame = 0;

// sortiePage is for the program: package download calls it, and the runtime sets frames.
window.sortiePage = {
  // frames returns how many frames the game has run. It stays null in a program with no window.
  frames: null,
  // playsOffline is fulfilled, once all has arrived, with whether the browser has kept the game.
  playsOffline: Promise.all(downloads.map(({ done }) => done))
    .then(() => offline.complete(version, downloads.map(({ name }) => name), contents.icons)),
  bytesOf: (part) => parts[part].bytes,
  waitFor(part) {
    awaited.add(parts[part]);
    return parts[part].done;
  },
  waitForAll() {
    waitsForAll++;
    return { done: Promise.all(parts.map((part) => part.start())), end: () => { waitsForAll--; } };
  },
};

const gameCanvas = () => document.querySelector("canvas");
const isPending = (download) => !download.bytes;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function setText(element, text) {
  // A screen reader says a status again whenever it is set.
  if (element.textContent !== text) element.textContent = text;
}

// showCover puts the cover in the top layer, which alone shows over a canvas in fullscreen.
function showCover(show) {
  if (cover.hidden !== show) return;
  // Only the canvas hears keys, and a click on the cover takes the focus from it.
  const tookFocus = document.hasFocus() && (document.activeElement === document.body || cover.contains(document.activeElement));
  cover.hidden = !show;
  cover.popover = show ? "manual" : null;
  if (show) {
    cover.showPopover?.();
  } else if (tookFocus) {
    gameCanvas()?.focus();
  }
}

function offer(label, action) {
  setText(again, label);
  again.hidden = !label;
  again.onclick = action;
}

function retryNow() {
  for (const download of downloads) download.retry();
}

// explain returns what to tell the player of a download that has failed.
function explain({ problem }) {
  if (superseded && problem.isMissing) {
    return "A newer version of the game has come out, and the rest of this one is gone. Reload the page to play it.";
  }
  return `The download failed: ${problem.message}. Trying again.`;
}

function showProgress(needed) {
  const sum = (measure) => needed.reduce((total, download) => total + measure(download), 0);
  bar.max = sum(({ size }) => size);
  bar.value = sum(({ received }) => received);
  const failed = needed.find(({ problem }) => problem);
  const progress = `Loading: ${megabytes(bar.value)} of ${megabytes(bar.max)} MB`;
  setText(status, failed ? `${progress}\n\n${explain(failed)}` : progress);
  if (failed && superseded) {
    offer("Reload", () => location.reload());
  } else {
    offer(failed ? "Try now" : "", retryNow);
  }
}

// lookForNewerVersion finds out whether a file is missing because this page is an old one, as from a stale cache.
async function lookForNewerVersion() {
  const failures = downloads.reduce((total, download) => total + (download.problem?.isMissing ? download.failures : 0), 0);
  if (superseded || failures === 0 || failures === askedForNewer) return;
  askedForNewer = failures;
  const html = await fetch(location.href, { cache: "reload" }).then((response) => response.text()).catch(() => "");
  superseded = (versionIn(html) ?? version) !== version;
  // Nothing is lost before the game starts. Once is enough, should a host keep changing its answer.
  const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (superseded && !running && !wasReloaded) location.reload();
}

// neededNow returns the downloads that the player is kept waiting for, and sees that the next one is under way.
function neededNow() {
  if (!running) return [program];
  if (!parts.some(isPending)) return [];
  const frames = sortiePage.frames?.() ?? Infinity;
  looksWithoutFrame = frames === lastFrames ? looksWithoutFrame + 1 : 0;
  lastFrames = frames;
  // The game's first picture has the network and the processor to itself.
  if (frames > 1) parts.find(isPending).start();
  if (waitsForAll > 0) return parts;
  const needed = looksWithoutFrame >= heldUpAfter ? [...awaited].filter(isPending) : [];
  for (const part of needed) part.start();
  return needed;
}

function watch() {
  lookForNewerVersion();
  const needed = neededNow();
  if (needed.length > 0) showProgress(needed);
  showCover(needed.length > 0);
  // One failure is not worth a word while the game goes on.
  const failing = parts.find((part) => part.problem && part.failures > 1);
  notice.hidden = !failing || !cover.hidden;
  if (failing) setText(notice, explain(failing));
}

// keepErrors returns a function that gives the end of what the program wrote to its standard error.
function keepErrors() {
  const decoder = new TextDecoder(), write = fs.writeSync;
  let text = "";
  fs.writeSync = (descriptor, bytes) => {
    if (descriptor === 2) text = (text + decoder.decode(bytes, { stream: true })).slice(-8000);
    return write.call(fs, descriptor, bytes);
  };
  return () => text;
}

function hintUntilGesture() {
  const update = () => { hint.hidden = navigator.userActivation?.hasBeenActive ?? true; };
  for (const event of ["keydown", "pointerup"]) addEventListener(event, update, true);
  update();
}

// play returns what to tell the player once the game is over.
async function play() {
  if (location.protocol === "file:") {
    throw new Error("a browser runs it only from a web server. In its folder, try: sortie serve --listen 127.0.0.1:8080 --web .");
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    throw new Error("this browser is too old. It needs WebAssembly and DecompressionStream");
  }
  const go = new Go(), errors = keepErrors();
  go.argv = ["game", ...new URLSearchParams(location.search).getAll("arg")];
  let code = 0, graphicsLost = false;
  addEventListener("webglcontextlost", () => { graphicsLost = true; }, true);
  go.exit = (result) => {
    code = result;
    // A timer that the program left behind would call it again and again until it answers, and so hang the page.
    go._scheduledTimeouts.forEach((timeout) => clearTimeout(timeout));
    go._scheduledTimeouts.clear();
  };
  await program.start();
  const { instance } = await WebAssembly.instantiate(program.bytes, go.importObject);
  program.bytes = new Uint8Array(); // The browser has its own copy now.
  running = true;
  cover.classList.add("over-game");
  showCover(false);
  hintUntilGesture();
  await go.run(instance);
  // Listeners that the program left behind would throw when they call it.
  go._resume = () => {};
  // The event comes late. Before it, Ebitengine may have panicked at a shader that would not compile.
  if (graphicsLost || code !== 0 && gameCanvas()?.getContext("webgl2")?.isContextLost()) {
    return "The browser took the graphics away from the game, so it had to stop. That can happen when a graphics driver restarts, or memory runs short.";
  }
  return code === 0 ? "The game has ended." : `The game stopped with an error.\n\n${errors()}`;
}

function showEnd(outcome) {
  gameCanvas()?.remove();
  status.textContent = outcome;
  hint.remove();
  bar.hidden = notice.hidden = true;
  cover.classList.remove("over-game");
  showCover(true);
  offer("Start again", () => location.reload());
  again.focus({ preventScroll: true });
}

addEventListener("online", retryNow);
// A browser short of room may otherwise clear an installed game, with its saves.
addEventListener("appinstalled", () => navigator.storage?.persist?.());
const watching = setInterval(watch, watchPeriod);
play().catch((error) => `The game could not run: ${error.message}`).then((outcome) => {
  clearInterval(watching);
  showEnd(outcome);
});
