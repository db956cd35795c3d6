// The search page. It looks through words.js, and shows what it finds only as text, never as markup.
"use strict";
(() => {
  const BATCH = 30, BEFORE = 60, SNIPPET = 220, MOST_TERMS = 12;
  const [form, field, count, list, more] = ["search", "words", "count", "hits", "more"].map(id => document.getElementById(id));
  const { pages } = window.tablebookWords;
  const letters = { ...window.tablebookWords.letters, "ß": "ss", "ς": "σ" };
  const plainly = text => text.replace(/['`\u0080-\uffff]/g, letter => letters[letter] ?? letter);
  const fold = text => plainly(plainly(text).normalize("NFKD").replace(/\p{Mn}/gu, "").toLowerCase());
  const foldedLetters = {};
  let terms = [], hits = [];

  for (const page of pages) {
    page.folded = fold(page.title);
    page.sections = page.sections.map(([anchor, heading, text]) => (
      { anchor, heading, text, folded: fold(`${anchor ? heading : page.note} ${text}`) }
    ));
  }

  // A page must hold every term. Titles come first, then the terms as a phrase, then the terms in one section.
  function judge(page) {
    const phrase = terms.join(" "), inTitle = terms.filter(term => page.folded.includes(term));
    const rest = terms.filter(term => !inTitle.includes(term));
    if (!rest.every(term => page.sections.some(section => section.folded.includes(term)))) return [];
    if (!rest.length) return [{ page, section: page.sections[0], score: page.folded === phrase ? 300 : 200 }];
    const worth = ({ folded }) => 50 * folded.includes(phrase) + rest.filter(term => folded.includes(term)).length;
    const section = page.sections.reduce((best, each) => worth(each) > worth(best) ? each : best);
    return [{ page, section, score: worth(section) + inTitle.length }];
  }

  // Where the terms stand in a text. Folding changes lengths, so each folded letter keeps the place that it came from.
  function places(text, wanted) {
    let folded = "", at = 0;
    const origins = [], found = [];
    for (const letter of text) {
      folded += foldedLetters[letter] ??= fold(letter);
      while (origins.length < folded.length) origins.push(at);
      at += letter.length;
    }
    for (const term of wanted) {
      for (let start = folded.indexOf(term); start >= 0; start = folded.indexOf(term, start + term.length)) {
        let end = start + term.length;
        while (origins[end] === origins[end - 1]) end++;
        found.push([origins[start], origins[end] ?? text.length]);
      }
    }
    return found.sort((a, b) => a[0] - b[0]);
  }

  function snippet(text) {
    const [[first] = [0]] = [...places(text, [terms.join(" ")]), ...places(text, terms)];
    const start = Math.max(first - BEFORE, 0), end = start + SNIPPET;
    let words = text.slice(start, end);
    if (start) words = "… " + words.replace(/^\S{0,20} /, "");
    if (end < text.length) words = words.replace(/ \S{0,20}$/, "") + " …";
    return words;
  }

  function element(tag, children, properties = {}) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function marked(text) {
    const parts = [];
    let at = 0;
    for (const [start, end] of places(text, terms)) {
      if (end <= at) continue;
      parts.push(text.slice(at, Math.max(start, at)), element("mark", [text.slice(Math.max(start, at), end)]));
      at = end;
    }
    return [...parts, text.slice(at)];
  }

  function row({ page, section }) {
    const text = section.text || page.sections.find(each => each.text)?.text || "";
    return element("li", [element("div", [
      element("a", marked(page.title), { href: page.path + (section.anchor && `#${section.anchor}`) }),
      element("p", marked([page.note, section.heading].filter(Boolean).join(" · ")), { className: "note" }),
      element("p", marked(snippet(text))),
    ])]);
  }

  function showMore() {
    const rows = hits.slice(list.children.length, list.children.length + BATCH).map(row);
    list.append(...rows);
    more.hidden = list.children.length === hits.length;
    return rows;
  }

  function search() {
    terms = fold(field.value).split(/[\s"]+/).filter(Boolean).slice(0, MOST_TERMS);
    hits = terms.length ? pages.flatMap(judge).sort((a, b) => b.score - a.score) : [];
    const found = hits.length ? `${hits.length} ${hits.length > 1 ? "pages" : "page"}` : "No page holds that. Try fewer words.";
    count.textContent = terms.length ? found : "";
    list.replaceChildren();
    showMore();
  }

  field.addEventListener("input", search);
  // The words go into the address, so that Back returns to the same results.
  field.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`));
  form.addEventListener("submit", event => event.preventDefault());
  more.addEventListener("click", () => showMore()[0].querySelector("a").focus());
  form.hidden = false;
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  if (!field.value) field.focus();
  search();
})();
