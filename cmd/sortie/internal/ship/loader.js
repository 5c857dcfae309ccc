// Downloads the game, runs it, and says why it ended.
"use strict";
(async () => {
  const [cover, bar, status, again, hint] = ["cover", "bar", "status", "again", "hint"].map((id) => document.getElementById(id));
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

  // A gzip stream starts with this byte, and WebAssembly with a zero.
  const gzipMark = 0x1f;

  async function download() {
    if (location.protocol === "file:") {
      throw new Error("a browser runs it only from a web server. In its folder, try: sortie serve --listen 127.0.0.1:8080 --web .");
    }
    const response = await fetch(document.body.dataset.program);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status} for ${response.url}`);
    }
    // Some hosts see that the file is compressed and say so, and the browser has then expanded it already.
    const [head, body] = response.body.tee();
    const compressed = await firstByte(head) === gzipMark;
    const share = compressed ? 1 : bar.max / document.body.dataset.expanded;
    const counter = new TransformStream({
      transform(chunk, next) {
        bar.value += chunk.length * share;
        status.textContent = `Loading: ${megabytes(bar.value)} of ${megabytes(bar.max)} MB`;
        next.enqueue(chunk);
      },
    });
    const counted = body.pipeThrough(counter);
    const program = compressed ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    return new Response(program, { headers: { "Content-Type": "application/wasm" } });
  }

  async function firstByte(stream) {
    const reader = stream.getReader();
    const { value } = await reader.read();
    // This settles only when the other branch of the tee ends, so it is not awaited.
    reader.cancel().catch(() => {});
    return value?.[0];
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

  async function play() {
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
    const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);
    const running = go.run(instance);
    cover.hidden = true;
    hintUntilGesture();
    await running;
    // Listeners that the program left behind would throw when they call it.
    go._resume = () => {};
    if (graphicsLost) {
      return "The browser took the graphics away from the game, so it had to stop. That can happen when a graphics driver restarts, or memory runs short.";
    }
    return code === 0 ? "The game has ended." : `The game stopped with an error.\n\n${errors()}`;
  }

  const outcome = await play().catch((error) => `The game could not run: ${error.message}`);
  document.querySelector("canvas")?.remove();
  status.textContent = outcome;
  hint.remove();
  bar.hidden = true;
  cover.hidden = again.hidden = false;
  again.onclick = () => location.reload();
  again.focus({ preventScroll: true });
})();
