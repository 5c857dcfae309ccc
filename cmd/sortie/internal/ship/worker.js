// Serves a game's page from the copy that the page has kept, when the server cannot be reached.
// It is the same for every version, and leaves all other requests alone, such as those of a game in a folder below.
"use strict";

const folder = registration.scope;
const cacheName = `sortie ${folder}`;
const keptFiles = /^(index\.html|LICENSES\.txt|sortie\.webmanifest|icon\d+-\w+\.png)$/;
// After so many milliseconds without an answer, the copy is used.
const patience = 4000;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname;
  const name = address.slice(folder.length) || "index.html";
  // A request with no destination is the loader's own, which wants to know what the server has.
  if (request.method === "GET" && request.destination !== "" && address.startsWith(folder) && keptFiles.test(name)) {
    const fresh = fetch(request, { cache: "no-cache" });
    // A failure here only leaves the copy for the next visit to remove.
    if (name === "index.html") event.waitUntil(fresh.then(retireIfReplaced).catch(() => {}));
    event.respondWith(answer(fresh, name));
  }
});

// The server comes first, so that a player who is online always gets the newest version.
async function answer(fresh, name) {
  const usable = fresh.then((response) => (response.status < 500 ? response : null), () => null);
  const kept = await caches.match(folder + name, { cacheName }).catch(() => null);
  if (!kept) return fresh;
  const timeout = new Promise((resolve) => setTimeout(resolve, patience));
  return await Promise.race([usable, timeout]) ?? kept;
}

// Once the folder holds some other page, the game must not come back in its place when that one is slow or down.
async function retireIfReplaced(response) {
  if (!response.ok || (await response.clone().text()).includes('<body data-sortie-version="')) return;
  await caches.delete(cacheName);
  await registration.unregister();
}
