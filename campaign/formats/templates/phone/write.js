// Drafts, and sending them. A draft keeps its token until its words change, so sending it twice records it once.
"use strict";
(() => {
  const form = byId("composer"), words = byId("words"), file = byId("file"), problem = byId("send-problem");
  const QUEUED = "Not sent yet. It will go by itself when the connection is back.";
  const sending = new Set();
  let open = "", openFor, verdicts;

  const person = () => document.querySelector("[data-person]")?.dataset.person;
  const drafts = () => kept.read(`drafts/${person()}`);
  const offer = key => all("[data-offer]").find(each => each.dataset.offer === key);
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const save = (key, draft) => kept.write(`drafts/${person()}`, { ...drafts(), [key]: draft });

  function described(key) {
    const link = offer(key);
    if (!link) return drafts()[key];
    return { label: link.querySelector("b").textContent, prompt: link.querySelector("span").textContent, picture: "picture" in link.dataset };
  }

  function keep() {
    const draft = { ...form.described, text: words.value, token: newToken(), queued: false };
    save(open, words.value || file.files.length ? draft : undefined);
    problem.textContent = "";
    count();
  }

  function count() {
    const most = Number(form.described.picture ? form.dataset.caption : form.dataset.text), used = [...words.value].length;
    const saved = Object.keys(kept.unsaved).length ? "This browser can't save a draft, so keep the page open." : "Your words are saved on this phone as you type.";
    byId("kept").textContent = used > most * .9 ? `${used} of ${most} characters.` : saved;
  }

  function compose() {
    const wanted = location.hash.startsWith("#/write/") && person() !== undefined ? location.hash.split("/")[2] : "";
    if (wanted !== open || person() !== openFor) {
      form.described = wanted && described(wanted);
      [open, openFor] = [form.described ? wanted : "", person()];
      if (open) fill(form.described, drafts()[open]);
    }
    form.hidden = !open;
    byId("choosing").hidden = Boolean(open);
    byId("closed").hidden = !open || Boolean(offer(open)) || form.described.picture;
    listDrafts();
  }

  function fill({ label, prompt, picture }, draft) {
    byId("composing").textContent = label;
    byId("prompt").textContent = picture ? `${prompt} Add a caption if you like.` : prompt;
    byId("picking").hidden = !picture;
    byId("preview").hidden = true;
    file.value = "";
    words.rows = picture ? 2 : 8;
    words.value = draft?.text ?? "";
    problem.textContent = draft?.queued && !picture ? QUEUED : "";
    count();
  }

  function listDrafts() {
    const links = Object.entries(drafts()).filter(([, draft]) => draft?.text).map(([key, draft]) => {
      const link = Object.assign(document.createElement("a"), { href: `#/write/${key}` });
      const piece = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
      link.append(piece("b", `${draft.queued ? "Not sent yet" : "Draft"}: ${draft.label}`), " ", piece("span", draft.text.slice(0, 80)));
      return link;
    });
    if (links.map(link => link.outerHTML).join("") !== byId("drafts").innerHTML) byId("drafts").replaceChildren(...links);
  }

  async function send(key) {
    const draft = drafts()[key], tell = message => { if (key === open) problem.textContent = message; };
    const photograph = key === open && file.files[0];
    if (sending.has(key)) return;
    if (described(key)?.picture && !photograph) return tell("Choose a photograph first.");
    if (!draft) return tell("There is nothing to send. Write something first.");
    if (photograph?.size > Number(form.dataset.photograph)) return tell(`The photograph is over the limit of ${form.dataset.photograph / 1e6} MB. Send a smaller one.`);
    const { text, token } = draft, as = offer(key) ? key : draft.picture ? "photograph" : "note";
    sending.add(key);
    save(key, { ...draft, queued: true });
    byId("send").textContent = "Sending…";
    const refusal = await (draft.picture
      ? live.post(`photograph?${new URLSearchParams({ offer: as, token, caption: text })}`, photograph)
      : live.post("send", { offer: as, text, token }));
    sending.delete(key);
    byId("send").textContent = "Send to the GM";
    if (drafts()[key]?.token !== token) return; // the player has typed on since
    save(key, refusal === "" ? undefined : { ...draft, queued: refusal === null });
    tell(refusal ?? QUEUED);
    if (refusal === "" && key === open) location.replace("#/write");
    listDrafts();
  }

  function sendQueued() {
    for (const [key, draft] of Object.entries(drafts())) if (draft?.queued) send(key);
  }

  function sayVerdict() {
    const now = all(".sent h3").map(each => each.textContent);
    if (verdicts) live.say(now.find(each => !verdicts.includes(each)));
    verdicts = now;
  }

  words.addEventListener("input", keep);
  file.addEventListener("change", () => {
    const preview = byId("preview");
    URL.revokeObjectURL(preview.src);
    preview.hidden = !file.files.length;
    if (file.files.length) preview.src = URL.createObjectURL(file.files[0]);
    keep();
  });
  form.addEventListener("submit", event => { event.preventDefault(); send(open); });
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
  addEventListener("parts", () => { compose(); sayVerdict(); sendQueued(); });
  compose();
})();
