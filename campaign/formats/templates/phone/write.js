// Drafts, and sending them. A draft keeps its token until its words change, so sending it twice records it once.
"use strict";
(() => {
  const form = byId("composer"), words = byId("words"), file = byId("file"), problem = byId("send-problem");
  const QUEUED = "Not sent yet. It will go by itself when the connection is back.";
  const UNCHOSEN = "Choose a photograph first.";
  const RETRY = 5000, SHOWN = 8000; // milliseconds
  const sending = new Set();
  let open = "", openFor, verdicts, hiding;

  // Drafts are filed under the names that the seat had when this phone took it, so a rename loses none.
  function owner() {
    const seat = document.querySelector(".own")?.dataset;
    if (!seat) return undefined;
    const owners = kept.read("owners"), taken = location.pathname + seat.code;
    if (!owners[taken]) kept.write("owners", { ...owners, [taken]: `${document.documentElement.dataset.campaign}/${seat.person}` });
    return kept.read("owners")[taken];
  }

  const drafts = (whose = owner()) => kept.read(`drafts/${whose}`);
  const save = (key, draft, whose = owner()) => kept.write(`drafts/${whose}`, { ...drafts(whose), [key]: draft });
  const offer = key => all("[data-offer]").find(each => each.dataset.offer === key);
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // A photograph is too large for localStorage. Where IndexedDB fails too, it lasts as long as the page.
  const photographs = {
    held: new Map(),
    ask: job => new Promise(resolve => {
      const opening = Object.assign(indexedDB.open("tablebook"), { onerror: () => resolve() });
      opening.onupgradeneeded = () => opening.result.createObjectStore("photographs");
      opening.onsuccess = () => {
        const change = opening.result.transaction("photographs", "readwrite"), asked = job(change.objectStore("photographs"));
        change.oncomplete = change.onabort = () => { opening.result.close(); resolve(asked.result); };
      };
    }).catch(() => {}),
    async read(name) { return this.held.has(name) ? this.held.get(name) : this.ask(store => store.get(name)); },
    write(name, photograph) {
      this.held.set(name, photograph);
      return this.ask(store => photograph ? store.put(photograph, name) : store.delete(name));
    },
  };

  function described(key) {
    const link = offer(key);
    if (!link) return drafts()[key];
    return { label: link.querySelector("b").textContent, prompt: link.querySelector("span").textContent, picture: "picture" in link.dataset };
  }

  function keep(chosen = drafts()[open]?.chosen) {
    const draft = { ...form.described, text: words.value, chosen, token: newToken(), queued: false, problem: "" };
    save(open, words.value || chosen ? draft : undefined);
    problem.textContent = "";
    count();
  }

  function preview(photograph) {
    const image = byId("preview");
    URL.revokeObjectURL(image.src);
    image.hidden = !photograph;
    if (photograph) image.src = URL.createObjectURL(photograph);
  }

  function count() {
    const most = Number(form.described.picture ? form.dataset.caption : form.dataset.text), used = [...words.value].length;
    const saved = Object.keys(kept.unsaved).length ? "This browser can't save a draft, so keep the page open." : "Your words are saved on this phone as you type.";
    byId("kept").textContent = used > most * .9 ? `${used} of ${most} characters.` : saved;
  }

  function compose() {
    const wanted = location.hash.startsWith("#/write/") && owner() !== undefined ? location.hash.split("/")[2] : "";
    if (wanted !== open || owner() !== openFor) {
      form.described = wanted && described(wanted);
      [open, openFor] = [form.described ? wanted : "", owner()];
      if (open) fill(form.described, drafts()[open]);
    }
    if (open && form.hidden) byId("verdict").hidden = true; // it would cover the buttons
    form.hidden = !open;
    byId("choosing").hidden = Boolean(open);
    byId("closed").hidden = !open || Boolean(offer(open)) || form.described.picture;
    listDrafts();
  }

  function fill({ label, prompt, picture }, draft) {
    byId("composing").textContent = label;
    byId("prompt").textContent = picture ? `${prompt} Add a caption if you like.` : prompt;
    byId("picking").hidden = !picture;
    preview();
    if (draft?.chosen) photographs.read(`${owner()}/${open}`).then(preview);
    file.value = "";
    words.rows = picture ? 2 : 8;
    words.value = draft?.text ?? "";
    problem.textContent = draft?.problem ?? "";
    const last = all(".sent").find(each => each.dataset.for === open);
    if (!draft && !picture && last?.matches(".declined") && offer(open)?.matches("[data-due]")) {
      words.value = last.querySelector(".as-typed").textContent; // it is still owed, so the player mends it
      problem.textContent = last.querySelector(".problem")?.textContent ?? "The GM declined these words.";
    }
    count();
  }

  function listDrafts() {
    const links = Object.entries(drafts()).filter(([, draft]) => draft).map(([key, draft]) => {
      const link = Object.assign(document.createElement("a"), { href: `#/write/${key}` });
      const piece = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
      link.append(piece("b", `${draft.queued ? "Not sent yet" : "Draft"}: ${draft.label}`), " ", piece("span", draft.problem || draft.text.slice(0, 80)));
      return link;
    });
    if (links.map(link => link.outerHTML).join("") !== byId("drafts").innerHTML) byId("drafts").replaceChildren(...links);
  }

  async function send(key) {
    const whose = owner(), draft = drafts()[key], name = `${whose}/${key}`;
    if (sending.has(key)) return;
    if (!draft) return tell(key, described(key)?.picture ? UNCHOSEN : "There is nothing to send. Write something first.");
    // A second try goes as the first did, in case that one arrived and closed its offer.
    const as = draft.queued ? draft.as : offer(key) ? key : draft.picture ? "photograph" : "note";
    sending.add(key);
    save(key, { ...draft, as, queued: true });
    if (key === open) byId("send").textContent = "Sending…";
    const refusal = await posted(draft, as, draft.chosen && await photographs.read(name));
    sending.delete(key);
    byId("send").textContent = "Send to the GM";
    if (drafts(whose)[key]?.token !== draft.token) return; // the player has typed on since
    save(key, refusal === "" ? undefined : { ...draft, as, queued: refusal === null, problem: refusal ?? QUEUED }, whose);
    tell(key, refusal ?? QUEUED);
    if (refusal === "" && draft.picture) photographs.write(name, undefined);
    if (refusal === "" && key === open) location.replace("#/write");
    listDrafts();
  }

  function posted({ picture, text, token }, as, photograph) {
    if (!picture) return live.post("send", { offer: as, text, token });
    if (!photograph) return UNCHOSEN;
    if (photograph.size > Number(form.dataset.photograph)) return `The photograph is over the limit of ${form.dataset.photograph / 1e6} MB. Send a smaller one.`;
    return live.post(`photograph?${new URLSearchParams({ offer: as, token, caption: text })}`, photograph);
  }

  function tell(key, message) {
    if (key !== open) return live.say(message !== QUEUED && message);
    if (problem.textContent !== message) problem.textContent = message;
  }

  function sendQueued() {
    for (const [key, draft] of Object.entries(drafts())) if (draft?.queued) send(key);
  }

  function announce(words) {
    Object.assign(byId("verdict"), { textContent: words, hidden: false });
    clearTimeout(hiding);
    hiding = setTimeout(() => { byId("verdict").hidden = true; }, SHOWN);
    live.say(`${words}.`);
  }

  function sayVerdicts() {
    const now = new Map(all(".sent").map(each => [`${each.dataset.token} ${each.className}`, each.querySelector("h3").textContent]));
    if (verdicts && owner() === verdicts.whose) for (const [key, words] of now) if (!verdicts.now.has(key)) announce(words);
    verdicts = { now, whose: owner() };
  }

  words.addEventListener("input", () => keep());
  file.addEventListener("change", async () => {
    const [photograph] = file.files;
    if (!photograph) return;
    keep(true);
    await photographs.write(`${owner()}/${open}`, photograph);
    preview(photograph);
  });
  form.addEventListener("submit", event => {
    event.preventDefault();
    if (!drafts()[open] && words.value) keep(); // declined words, sent again as they were
    send(open);
  });
  byId("verdict").addEventListener("click", () => {
    const show = () => { byId("verdict").hidden = true; byId("sent").scrollIntoView(); };
    if (location.hash === "#/write") show(); else addEventListener("hashchange", show, { once: true });
  });
  byId("put-away").addEventListener("click", () => { location.hash = "#/write"; });
  byId("sent").addEventListener("click", event => {
    const key = event.target.dataset.again, card = event.target.closest(".sent");
    if (key === undefined) return;
    const about = described(key) ?? { label: card.querySelector("b").textContent, prompt: "Your words", picture: false };
    const earlier = drafts()[key]?.text ?? "", back = card.querySelector(".as-typed").textContent;
    const text = earlier.includes(back) ? earlier : `${earlier}\n\n${back}`.trimStart();
    save(key, { ...about, text, token: newToken(), queued: false });
    location.hash = `#/write/${key}`;
  });
  addEventListener("hashchange", compose);
  addEventListener("parts", () => { compose(); sayVerdicts(); sendQueued(); });
  setInterval(sendQueued, RETRY);
  compose();
  sayVerdicts();
})();
