// The service worker, which answers from a cache so that the page opens without a network.

/** The build puts it before this code. */
declare const FILES: string[];

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(task: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const on = (name: string, listener: (event: WorkerEvent) => void): void =>
  self.addEventListener(name, listener as EventListener);

// Other pages may share the origin and its caches.
const folder = new URL(".", self.location.href).href;
const prefix = `tengen ${folder} `;
const current = prefix + FILES.join();

on("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(current).then((cache) => cache.addAll(requests)));
});

on("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(prefix) && name !== current;
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
});

on("fetch", (event) => {
  const url = event.request.url.replace(`${folder}index.html`, folder);
  const cached = caches.match(url, { cacheName: current, ignoreSearch: true, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
