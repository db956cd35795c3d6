// Follows play: swaps in the parts that the server sends, and then fires "parts" with their names.
"use strict";
const byId = id => document.getElementById(id);
const all = selector => [...document.querySelectorAll(selector)];

const live = (() => {
  const LOST = "The connection to the GM's computer is lost. This page will catch up by itself.";
  const MOVED = "The table has a new address. Ask the GM for it.";
  const PATIENCE = 4000, SILENCE = 25000, RETRY = 2000; // milliseconds
  const { page } = document.documentElement.dataset, events = `events?page=${page}`;
  const toSay = [];
  let stream, retrying, silence, losing, closed = false;

  const complain = message => { if (byId("trouble").textContent !== message) byId("trouble").textContent = message; };

  // All that one update has to say is read out together.
  function say(words) {
    if (!words || toSay.push(words.trim()) > 1) return;
    setTimeout(() => byId("said").replaceChildren(toSay.splice(0).join(" ")));
  }

  function heard() {
    clearTimeout(silence);
    silence = setTimeout(() => { complain(LOST); connect(); }, SILENCE);
  }

  // Changes only the nodes that differ, so that the focus and a screen reader's place are kept.
  function update(old, wanted) {
    const children = [...old.childNodes];
    for (const node of [...wanted.childNodes]) {
      const was = children.shift();
      if (!was) old.append(node);
      else if (was.nodeName !== node.nodeName || was.nodeType !== Node.ELEMENT_NODE) was.isEqualNode(node) || was.replaceWith(node);
      else if (was.matches("a, button") && !isSameControl(was, node)) was.replaceWith(node);
      else {
        for (const name of was.getAttributeNames()) if (!node.hasAttribute(name)) was.removeAttribute(name);
        for (const { name, value } of node.attributes) if (was.getAttribute(name) !== value) was.setAttribute(name, value);
        update(was, node);
      }
    }
    for (const extra of children) extra.remove();
  }

  const isSameControl = (one, other) => one.cloneNode().isEqualNode(other.cloneNode());

  function swap(parts) {
    const focused = document.activeElement, words = name => byId(name)?.querySelector("h2, li, a")?.textContent;
    // Play is read out only to whoever has the table's page in view.
    const spoken = byId("turn").offsetParent ? ["latest", "turn", "due"] : ["due"], before = spoken.map(words);
    for (const [name, html] of Object.entries(parts)) {
      update(byId(name), Object.assign(document.createElement("template"), { innerHTML: html }).content);
    }
    if (!focused.isConnected) {
      const heir = all("main a, main button").find(each => each.offsetParent && isSameControl(each, focused));
      (heir ?? document.querySelector("[data-view]:not([hidden])"))?.focus({ preventScroll: true });
    }
    tick();
    dispatchEvent(new CustomEvent("parts", { detail: Object.keys(parts) }));
    spoken.map(words).filter((now, at) => now !== before[at]).forEach(say);
  }

  // A stream doesn't tell why it was refused, so this asks again.
  async function explainRefusal() {
    const answer = await fetch(events).catch(() => null);
    if (!answer || answer.ok) return answer?.body.cancel();
    const reason = await answer.json().then(it => it.message, () => null);
    if (stream.readyState === EventSource.OPEN) return;
    complain(answer.status === 404 ? MOVED : reason ?? LOST);
  }

  function dropped() {
    if (closed) return;
    if (stream?.readyState === EventSource.CLOSED && navigator.onLine) explainRefusal();
    stream?.close(); // the browser's own retrying gives up on a refusal
    clearTimeout(silence);
    losing ??= setTimeout(() => complain(byId("trouble").textContent || LOST), PATIENCE);
    clearTimeout(retrying);
    retrying = setTimeout(connect, byId("trouble").textContent ? RETRY : RETRY / 4);
  }

  function pause() {
    stream?.close();
    for (const timer of [retrying, silence]) clearTimeout(timer);
  }

  function connect() {
    pause();
    // A browser allows six connections to one host, and each scan of the code opens another tab.
    if (closed || (document.hidden && page !== "tv.html")) return;
    heard();
    stream = new EventSource(events);
    const on = (name, handle) => stream.addEventListener(name, event => { heard(); handle(JSON.parse(event.data)); });
    on("parts", swap);
    on("ping", () => {});
    on("trouble", ({ message }) => complain(message));
    on("closed", ({ message }) => { closed = true; pause(); complain(message); });
    stream.onerror = dropped;
    stream.onopen = () => { clearTimeout(losing); losing = undefined; complain(""); };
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
      return answer.ok ? "" : await answer.json().then(it => it.message, () => answer.status === 404 ? MOVED : null);
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  addEventListener("DOMContentLoaded", connect);
  addEventListener("online", connect);
  addEventListener("offline", dropped);
  addEventListener("pagehide", pause);
  addEventListener("pageshow", event => event.persisted && connect());
  document.addEventListener("visibilitychange", connect); // a locked phone drops it silently
  setInterval(tick, 1000);
  return { connect, post, say };
})();
