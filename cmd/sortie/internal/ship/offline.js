
// Keeps a copy of the game in the browser, from which worker.js serves the page when there is no network.

// versionIn returns the version of a page that sortie wrote, or undefined for any other text.
const versionIn = (html) => /<body data-sortie-version="(\w+)"/.exec(html)?.[1];

// An OfflineCopy does nothing where the browser refuses it. No method fails.
class OfflineCopy {
  folder = new URL(".", location.href).href;
  writes = [];

  constructor() {
    this.cache = this.open().catch(() => null);
  }

  async open() {
    // A framed page cannot be installed, and a host such as itch.io gives each upload a new folder, whose copy nothing would remove.
    if (window.top !== window || !navigator.serviceWorker) return null;
    // The name is the folder's, so that the games of one site keep apart.
    return caches.open(`sortie ${this.folder}`);
  }

  // read returns a file as a Blob, or nothing.
  async read(name) {
    const cache = await this.cache;
    return cache?.match(name).then((response) => response?.blob()).catch(() => null);
  }

  write(name, file) {
    this.writes.push(this.cache.then((cache) => cache?.put(name, new Response(file))).catch(() => {}));
  }

  // complete makes this version the one that plays offline, and reports whether it is.
  // The downloads must all have arrived. Until it has stored the page, the version before stays whole.
  async complete(version, downloads, icons) {
    try {
      const cache = await this.cache;
      return Boolean(cache) && await this.store(cache, version, downloads, icons) && await this.startWorker();
    } catch (error) {
      console.warn(`The game will not play offline: ${error.message}`);
      return false;
    }
  }

  async store(cache, version, downloads, icons) {
    await Promise.all(this.writes);
    const stored = await Promise.all(downloads.map((name) => cache.match(name)));
    if (!stored.every(Boolean)) throw new Error("the browser has no room for it");
    if (versionIn(await (await cache.match("index.html"))?.text()) === version) return true;

    const html = await (await fetch("index.html", { cache: "no-cache" })).text();
    if (versionIn(html) !== version) return false;
    const small = [...icons, "sortie.webmanifest", "LICENSES.txt"];
    await cache.addAll(small.map((name) => new Request(name, { cache: "no-cache" })));
    await cache.put("index.html", new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));

    const current = ["index.html", ...small, ...downloads].map((name) => this.folder + name);
    const old = (await cache.keys()).filter((request) => !current.includes(request.url));
    await Promise.all(old.map((request) => cache.delete(request)));
    return true;
  }

  async startWorker() {
    const script = `${this.folder}sortie-worker.js`;
    const present = await navigator.serviceWorker.getRegistration(this.folder);
    // A folder has one worker. If the site has its own there, that stays.
    if (present?.scope === this.folder && present.active) return present.active.scriptURL === script;
    const registration = await navigator.serviceWorker.register(script);
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return worker.state === "activated";
  }
}
