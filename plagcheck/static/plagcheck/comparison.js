// Moving about in marked-up texts. Anything that belongs to passage 3 has "3" among its data-numbers.
"use strict";

(() => {
  const READING_LINE = 0.25; // how far down a pane a passage is brought
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const numbered = (number) => `[data-numbers~="${number}"]`;
  const topIn = (pane, element) => element.getClientRects()[0].top - pane.getBoundingClientRect().top;

  // A long text is laid out only near the view, so its positions settle over a few frames.
  function bringTo(pane, element, top) {
    const turn = (pane.turn = Symbol());
    const step = (framesLeft) => {
      if (pane.turn !== turn || !element.getClientRects().length) return;
      pane.scrollTop += topIn(pane, element) - top;
      if (framesLeft) requestAnimationFrame(() => step(framesLeft - 1));
    };
    step(pane.matches(".long") ? 8 : 0);
  }

  // Both sides of a passage come level. The side that was clicked stays where it is, if its start is in view.
  function level(root, number, clickedPane) {
    const starts = all(root, ".pane")
      .map((pane) => [pane, pane.querySelector(`.chip[data-number="${number}"]`)])
      .filter(([, chip]) => chip);
    if (!starts.length) return;
    const [firstPane] = starts[0];
    let top = firstPane.clientHeight * READING_LINE;
    const clicked = starts.find(([pane]) => pane === clickedPane);
    const current = clicked ? topIn(...clicked) : -1;
    if (current >= 0 && current < firstPane.clientHeight) top = current;
    // A pane cannot scroll above its start, so the other comes up to meet it. Below, padding makes room.
    top = Math.min(top, ...starts.map(([pane, chip]) => topIn(pane, chip) + pane.scrollTop));
    for (const [pane, chip] of starts) {
      const last = pane.lastElementChild;
      last.style.paddingBottom = "";
      const below = last.getBoundingClientRect().bottom - chip.getBoundingClientRect().top;
      last.style.paddingBottom = `${Math.max(0, pane.clientHeight - top - below)}px`;
      bringTo(pane, chip, top);
    }
  }

  function choose(root, number, clickedPane) {
    for (const element of all(root, ".current")) element.classList.remove("current");
    for (const element of all(root, `${numbered(number)}, .chip[data-number="${number}"]`)) element.classList.add("current");
    for (const entry of all(root, ".entry[aria-current]")) entry.removeAttribute("aria-current");
    const item = root.querySelector(`li${numbered(number)}`);
    item.querySelector(".entry").setAttribute("aria-current", "true");
    const list = item.closest(".panels, .sources");
    const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.min(0, inner.top - outer.top - 8) + Math.max(0, inner.bottom - outer.bottom + 8);
    level(root, number, clickedPane);
  }

  // Choosing a source again goes on to its next passage.
  function nextOfSource(root, number) {
    const chips = all(root, `.prose .chip[data-number="${number}"]`);
    const chip = chips[(chips.indexOf(root.visited) + 1) % chips.length];
    root.visited = chip;
    chip?.scrollIntoView({ block: "center" });
  }

  function toggleTerm(root, button) {
    const wanted = button.getAttribute("aria-pressed") !== "true";
    for (const other of all(root, "[data-term]")) other.setAttribute("aria-pressed", wanted && other === button);
    for (const word of all(root, ".chosen-term")) word.classList.remove("chosen-term");
    if (!wanted) return;
    for (const pane of all(root, ".pane")) {
      const words = all(pane, `[data-terms~="${button.dataset.term}"]`);
      for (const word of words) word.classList.add("chosen-term");
      if (words.length) bringTo(pane, words[0], pane.clientHeight * READING_LINE);
    }
    showTexts(root);
  }

  // On a narrow screen the lists lie below the texts.
  const showTexts = (root) => root.querySelector(".texts")?.scrollIntoView({ block: "nearest" });

  function markView(pane) {
    const side = pane.matches(".side-a") ? "a" : "b";
    const frame = pane.parentElement.querySelector(`.in-view.side-${side}`);
    const padding = parseFloat(pane.lastElementChild.style.paddingBottom) || 0;
    const length = Math.max(pane.scrollHeight - padding, 1);
    const [start, end] = [pane.scrollTop / length, Math.min((pane.scrollTop + pane.clientHeight) / length, 1)];
    frame.setAttribute("y", 1000 * Math.min(start, 0.995));
    frame.setAttribute("height", end - start >= 1 ? 0 : Math.max(1000 * (end - start), 5));
  }

  document.addEventListener("click", (event) => {
    const root = event.target.closest(".comparison");
    if (!root) return;
    const term = event.target.closest("[data-term]");
    if (term) return toggleTerm(root, term);
    const control = event.target.closest("a, button");
    if (control && !control.getAttribute("href")?.startsWith("#")) return;
    const owner = event.target.closest("[data-numbers]");
    if (!owner || (!control && !getSelection().isCollapsed)) return;
    event.preventDefault();
    const number = control?.dataset.number ?? owner.dataset.numbers.split(" ")[0];
    choose(root, number, event.target.closest(".pane"));
    if (!owner.matches("li")) return;
    if (root.matches(".single")) nextOfSource(root, number);
    else showTexts(root);
  });

  document.addEventListener("scroll", (event) => event.target.matches?.(".pane") && markView(event.target), true);

  // Start at the passage that the address names, or else at the first that counts.
  function open() {
    const root = document.querySelector(".report-pair:target .comparison, main > .comparison:not(.single)");
    if (!root) return;
    const named = all(root, "li[data-key]").find((item) => location.hash === `#passage-${item.dataset.key}`);
    const item = named ?? root.querySelector(".listing li:not(.quiet)");
    if (item) choose(root, item.dataset.numbers);
    if (!named) root.querySelector(".panels").scrollTop = 0;
    all(root, ".pane").forEach(markView);
  }

  document.documentElement.classList.add("scripted");
  addEventListener("hashchange", open);
  if (document.readyState === "loading") addEventListener("load", open);
  else open();
})();
