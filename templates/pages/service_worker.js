// Shows the site's own page when there is no network. It keeps that page and its files, and
// nothing else: a table is never served from a cache.

const OFFLINE = "{% url 'pages:offline' %}";
const FILES = [
  "{% static 'css/tokens.css' %}",
  "{% static 'css/controls.css' %}",
  "{% static 'css/plain.css' %}",
  "{% static 'img/tea.svg' %}",
];
const CACHE = "offline";

async function store() {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll([OFFLINE, ...FILES]);
}

addEventListener("install", (event) => event.waitUntil(store().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const isPage = mode === "navigate" && method === "GET";
  const standIn = isPage ? OFFLINE : FILES.find((file) => file === new URL(url).pathname);
  if (!standIn) return;
  event.respondWith(fetch(event.request).catch(() => caches.match(standIn, { ignoreVary: true })));
});
