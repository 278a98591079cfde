// Moving about in marked-up texts. Anything that belongs to passage 3 has "3" among its data-numbers.
"use strict";

(() => {
  const READING_LINE = 0.25; // how far down a pane a passage is brought
  const NEAR_START = 120; // pixels below a passage's number
  const PROBES = [[20, 20], [0, 24], [24, 1], [0, 14], [14, 1]]; // characters before and after a click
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

  // A passage's text on one side, and the way back from a place in it to the page.
  function wordingOf(pane, number) {
    const nodes = all(pane, `mark${numbered(number)}`).flatMap((mark) => {
      const walker = document.createTreeWalker(mark, NodeFilter.SHOW_TEXT);
      const found = [];
      while (walker.nextNode()) found.push(walker.currentNode);
      return found;
    });
    let length = 0;
    const starts = nodes.map((node) => (length += node.length) - node.length);
    const rangeAt = (place) => {
      const index = starts.findLastIndex((start) => start <= place);
      const range = new Range();
      range.setStart(nodes[index], place - starts[index]);
      range.setEnd(nodes[index], place - starts[index] + 1);
      return range;
    };
    const placeOf = (node, offset) => starts[nodes.indexOf(node)] + offset;
    return { text: nodes.map((node) => node.data).join("").replace(/\s/g, " "), rangeAt, placeOf };
  }

  // Deep inside a long passage, the words that were clicked come level, even if they were moved.
  function levelWords(root, number, pane, event) {
    const partner = all(root, ".pane").find((other) => other !== pane);
    const start = pane.querySelector(`.chip[data-number="${number}"]`).getBoundingClientRect().top;
    if (event.clientY - start < NEAR_START) return false;
    const [ours, theirs] = [wordingOf(pane, number), wordingOf(partner, number)];
    const place = Math.min(ours.placeOf(getSelection().anchorNode, getSelection().anchorOffset), ours.text.length - 1);
    if (Number.isNaN(place) || !theirs.text) return false;
    const guess = Math.floor((place / ours.text.length) * theirs.text.length);
    const nearestTo = ([before, after]) => {
      const from = Math.max(place - before, 0);
      const words = ours.text.slice(from, place + after);
      const found = [theirs.text.lastIndexOf(words, guess), theirs.text.indexOf(words, guess)].filter((at) => at >= 0);
      return found.map((at) => at + place - from).sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess))[0];
    };
    const there = PROBES.map(nearestTo).find((at) => at !== undefined) ?? guess;
    bringTo(partner, theirs.rangeAt(there), topIn(pane, ours.rangeAt(place)));
    return true;
  }

  function choose(root, number) {
    for (const element of all(root, ".current")) element.classList.remove("current");
    for (const element of all(root, `${numbered(number)}, .chip[data-number="${number}"]`)) element.classList.add("current");
    for (const entry of all(root, ".entry[aria-current]")) entry.removeAttribute("aria-current");
    const item = root.querySelector(`li${numbered(number)}`);
    item.querySelector(".entry").setAttribute("aria-current", "true");
    const list = item.closest(".panels, .sources");
    const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.min(0, inner.top - outer.top - 8) + Math.max(0, inner.bottom - outer.bottom + 8);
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
      const first = words.find((word) => word.closest("mark")) ?? words[0];
      if (first) bringTo(pane, first, pane.clientHeight * READING_LINE);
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
    const pane = event.target.closest(".pane");
    choose(root, number);
    if (control || !pane || !levelWords(root, number, pane, event)) level(root, number, pane);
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
    if (item) {
      choose(root, item.dataset.numbers);
      level(root, item.dataset.numbers);
    }
    if (!named) root.querySelector(".panels").scrollTop = 0;
    all(root, ".pane").forEach(markView);
  }

  document.documentElement.classList.add("scripted");
  addEventListener("hashchange", open);
  if (document.readyState === "loading") addEventListener("load", open);
  else open();
})();
