// Finds the largest type at which the whole board fits the screen.
"use strict";
(() => {
  const root = document.documentElement;
  const overflows = box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

  function fit() {
    let size = Math.sqrt(innerWidth * innerHeight) / 38;
    do root.style.fontSize = `${size *= .96}px`;
    while (size > 6 && all("body, main, .tiles > li, #handout article").some(overflows));
  }

  for (const name of ["parts", "resize", "load"]) addEventListener(name, fit);
  addEventListener("click", () => byId("handout").classList.toggle("put-away"));
  addEventListener("parts", event => event.detail.includes("handout") && byId("handout").classList.remove("put-away"));
})();
