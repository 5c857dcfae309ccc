// Fetches the page's large files, and goes on trying until they arrive.

// A gzip stream starts with this byte. The program and each part start with a zero.
const gzipMark = 0x1f;
// A server that sends nothing for so many milliseconds is asked again.
const patience = 20_000;
// The seconds to wait after each failure in a row. The last repeats.
const retryDelays = [1, 2, 4, 8, 15];

// A Problem is a failure whose message is written for the player.
class Problem extends Error {
  constructor(message, isMissing = false) {
    super(message);
    this.isMissing = isMissing;
  }
}

// A Download is one compressed file. Its name holds a hash of its bytes, so any cache may keep it for good.
class Download {
  // bytes is the expanded file, once done is fulfilled. received counts towards size.
  bytes = null;
  received = 0;
  // problem is why the last attempt failed, if it did, and failures how many have.
  problem = null;
  failures = 0;
  started = false;
  done = new Promise((resolve) => { this.finish = resolve; });

  constructor({ name, size, expanded }, offline) {
    Object.assign(this, { name, size, expanded, offline });
  }

  // start returns done, which is never rejected.
  start() {
    if (!this.started) {
      this.started = true;
      this.keepTrying();
    }
    return this.done;
  }

  async keepTrying() {
    while (!this.bytes) {
      try {
        this.bytes = await this.attempt();
      } catch (error) {
        this.problem = error instanceof Problem ? error : new Problem(navigator.onLine ? "the connection failed" : "there is no connection");
        const delay = retryDelays[Math.min(this.failures, retryDelays.length - 1)];
        this.failures++;
        await new Promise((resolve) => {
          this.retry = resolve;
          setTimeout(resolve, 1000 * delay);
        });
      }
    }
    this.problem = null;
    this.received = this.size;
    this.finish();
  }

  // retry ends the wait after a failure.
  retry() {}

  async attempt() {
    const kept = await this.offline.read(this.name);
    const keptBytes = kept && await this.expand(kept).catch(() => null);
    if (keptBytes) return keptBytes;
    const file = await this.fetch();
    const bytes = await this.expand(file);
    this.offline.write(this.name, file);
    return bytes;
  }

  async fetch() {
    const abort = new AbortController();
    let timer;
    const restartTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(), patience);
    };
    try {
      restartTimer();
      // What went wrong before may be in the browser's cache.
      const response = await fetch(this.name, { signal: abort.signal, cache: this.failures ? "reload" : "default" });
      if (!response.ok) {
        // Some hosts answer 403 for a file that they do not have.
        throw new Problem(`the server answered ${response.status} for ${this.name}`, [403, 404, 410].includes(response.status));
      }
      const reader = response.body.getReader(), chunks = [];
      for (let length = 0; ;) {
        const { value, done } = await reader.read();
        if (done) return new Blob(chunks);
        restartTimer();
        chunks.push(value);
        length += value.length;
        if (length > Math.max(this.size, this.expanded)) throw this.wrongFile();
        // Some hosts see that the file is compressed and say so, and the browser has then expanded it already.
        this.received = chunks[0][0] === gzipMark ? length : length * this.size / this.expanded;
      }
    } catch (error) {
      throw abort.signal.aborted ? new Problem("the server stopped sending") : error;
    } finally {
      clearTimeout(timer);
      abort.abort();
    }
  }

  async expand(file) {
    const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
    const stream = first === gzipMark ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer().catch(() => 0));
    if (bytes.length !== this.expanded || bytes[0] !== 0) throw this.wrongFile();
    return bytes;
  }

  // A host that has no such file may send a page of its own, as may a network that wants a login.
  wrongFile() {
    return new Problem(`what the server sent for ${this.name} is damaged, or another file`, true);
  }
}
