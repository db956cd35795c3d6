// The bottom bar, taking a seat, and what arrives from the GM.
"use strict";

// What this phone keeps through a reload. Where the browser allows no storage, it lasts as long as the page.
const kept = {
  unsaved: {},
  key: name => `tablebook/${name}`,
  read(name) {
    try { return this.unsaved[name] ?? JSON.parse(localStorage.getItem(this.key(name))) ?? {}; } catch { return {}; }
  },
  write(name, value) {
    try { localStorage.setItem(this.key(name), JSON.stringify(value)); delete this.unsaved[name]; } catch { this.unsaved[name] = value; }
  },
};

(() => {
  const arrival = byId("arrival");
  const standing = () => ({ isUp: Boolean(byId("your-turn")), seat: document.querySelector(".own h2")?.textContent, code: document.querySelector(".code")?.textContent });
  let was = standing();

  function showView(event) {
    const views = all("[data-view]"), named = key => views.find(view => view.dataset.view === key);
    const wanted = named(location.hash.split("/")[1]) ?? named(document.documentElement.dataset.first);
    for (const view of views) view.hidden = view !== wanted;
    for (const tab of all(".bar a")) tab.setAttribute("aria-current", tab.hash === `#/${wanted.dataset.view}` ? "page" : "false");
    document.body.dataset.showing = wanted.dataset.view;
    if (event) { wanted.focus({ preventScroll: true }); scrollTo(0, 0); }
  }

  async function changeSeat(path, body) {
    const refusal = await live.post(path, body);
    byId("seat-problem").textContent = refusal ?? "The GM's computer can't be reached. Try again in a moment.";
    live.connect(); // the stream must carry the seat's new key
  }

  // It covers the top of the page and takes no focus, so whoever is typing can go on.
  function showArrival() {
    const seen = kept.read("seen"), fresh = all("main [data-shown]").find(each => !seen[each.dataset.shown]);
    arrival.hidden = !fresh;
    if (arrival.dataset.id === (fresh?.dataset.shown ?? "")) return;
    arrival.dataset.id = fresh?.dataset.shown ?? "";
    if (!fresh) return arrival.firstElementChild.replaceChildren();
    arrival.firstElementChild.replaceChildren(fresh.cloneNode(true));
    live.say(`${fresh.querySelector("h3").textContent}. It is under Notes.`);
  }

  function putAway() {
    const hadFocus = arrival.contains(document.activeElement);
    if (!arrival.hidden) kept.write("seen", { ...kept.read("seen"), [arrival.dataset.id]: true });
    showArrival();
    if (hadFocus && arrival.hidden) document.querySelector("[data-view]:not([hidden])").focus({ preventScroll: true });
  }

  arrival.querySelector("button").addEventListener("click", putAway);
  addEventListener("keydown", event => event.key === "Escape" && putAway());
  addEventListener("click", event => {
    const { seat, leave } = event.target.closest("button")?.dataset ?? {};
    if (seat !== undefined) changeSeat("seat", { name: seat });
    if (leave !== undefined && (!leave || confirm(leave))) changeSeat("leave", {});
  });
  addEventListener("parts", () => {
    const now = standing();
    if (now.code && now.code !== was.code) live.say(`Waiting for the GM. Your number is ${now.code}.`);
    if (now.seat && now.seat !== was.seat) live.say(`This is now the page of ${now.seat}.`);
    if (now.isUp && !was.isUp) live.say("Your turn.");
    was = now;
    showArrival();
  });
  addEventListener("hashchange", showView);
  showView();
})();
