// Follows play: swaps in the parts that the server sends, and then fires "parts" with their names.
"use strict";
const byId = id => document.getElementById(id);
const all = selector => [...document.querySelectorAll(selector)];

const live = (() => {
  const LOST = "The connection to the GM's computer is lost. This page will catch up by itself.";
  const PATIENCE = 4000, SILENCE = 25000, RETRY = 2000; // milliseconds
  const shown = {};
  let stream, retrying, silence, losing, closed = false;

  const complain = message => { if (byId("trouble").textContent !== message) byId("trouble").textContent = message; };
  const say = words => { if (words) byId("said").textContent = words; };

  function heard() {
    clearTimeout(silence);
    silence = setTimeout(() => { complain(LOST); connect(); }, SILENCE);
  }

  function swap(parts) {
    const news = [];
    for (const [name, html] of Object.entries(parts)) {
      if (shown[name] === html) continue;
      const part = byId(name), known = name in shown, controls = () => [...part.querySelectorAll("a, button")];
      const focused = controls().indexOf(document.activeElement);
      part.innerHTML = shown[name] = html;
      controls()[focused]?.focus({ preventScroll: true });
      if (known && ["turn", "latest", "due"].includes(name)) news.unshift(part.querySelector("h2, li, a")?.textContent);
    }
    say(news.filter(Boolean).join(" "));
    tick();
    dispatchEvent(new CustomEvent("parts", { detail: Object.keys(parts) }));
  }

  function dropped() {
    if (closed) return;
    stream.close(); // the browser's own retrying gives up on a refusal
    losing ??= setTimeout(() => complain(LOST), PATIENCE);
    clearTimeout(retrying);
    retrying = setTimeout(connect, byId("trouble").textContent ? RETRY : RETRY / 4);
  }

  function connect() {
    if (closed) return;
    stream?.close();
    clearTimeout(retrying);
    heard();
    stream = new EventSource(`events?page=${document.documentElement.dataset.page}`);
    const on = (name, handle) => stream.addEventListener(name, event => { heard(); handle(JSON.parse(event.data)); });
    on("parts", swap);
    on("ping", () => {});
    on("trouble", ({ message }) => complain(message));
    on("closed", ({ message }) => { closed = true; stream.close(); clearTimeout(silence); complain(message); });
    stream.onerror = dropped;
    stream.onopen = () => { clearTimeout(losing); losing = undefined; complain(""); dispatchEvent(new Event("connected")); };
  }

  function tick() {
    for (const alarm of all("time[role=timer]")) {
      const left = Math.round((Date.parse(alarm.dateTime) - Date.now()) / 1000), two = n => String(Math.floor(n) % 60).padStart(2, "0");
      alarm.textContent = left > 0 ? `Alarm in ${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}` : "The alarm has rung";
    }
  }

  // Gives the server's refusal, "" for none, or null if it couldn't be reached.
  async function post(path, body) {
    const abort = new AbortController(), timer = setTimeout(() => abort.abort(), body instanceof Blob ? 6 * SILENCE : SILENCE);
    try {
      const sent = body instanceof Blob ? body : JSON.stringify(body);
      const answer = await fetch(path, { method: "POST", body: sent, referrerPolicy: "same-origin", signal: abort.signal });
      return answer.ok ? "" : await answer.json().then(it => it.message, () => "The table may have a new address. Ask the GM for it.");
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  addEventListener("DOMContentLoaded", connect);
  addEventListener("online", connect);
  addEventListener("offline", dropped);
  addEventListener("pagehide", () => stream?.close());
  addEventListener("pageshow", event => event.persisted && connect());
  document.addEventListener("visibilitychange", () => document.hidden || connect()); // a locked phone drops it silently
  setInterval(tick, 1000);
  return { connect, post, say };
})();
