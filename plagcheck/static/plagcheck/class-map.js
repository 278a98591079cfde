// Moving around the class map, by pointer and by keyboard. The server sends one window at a time.
import { HeatMap } from "./heat-map.js";

const CLOSEST = 12; // submissions along a side
const NAMED = 25; // few enough for names to fit
const DRAG = 6; // pixels
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const ZOOMS = { "+": 0.5, "=": 0.5, "-": 2 };
const twoPlaces = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const fill = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function setUp(section, settings) {
  const { words } = settings;
  const canvas = section.querySelector("canvas");
  const part = (name) => section.querySelector(`[data-${name}]`);
  const map = new HeatMap(canvas);
  let view, cursor, request, pressed;

  async function load(wanted) {
    request?.abort();
    const { signal } = request = new AbortController();
    canvas.ariaBusy = "true";
    let problem = "";
    try {
      const answer = await fetch(`${settings.cells}?${new URLSearchParams(wanted)}`, { signal, headers: { "X-Requested-With": "XMLHttpRequest" } });
      const body = await answer.json();
      if (body.problem) problem = body.problem;
      else show(body);
    } catch {
      if (signal.aborted) return;
      problem = words.failed;
    }
    canvas.ariaBusy = "false";
    part("error").textContent = problem;
    part("error").hidden = !problem;
  }

  function show(window) {
    view = window;
    const { row, column, size, total, found } = view;
    history.replaceState(null, "", `#${new URLSearchParams({ row, column, size })}`); // so that Back returns here
    const range = (first) => `${first + 1}–${first + size}`;
    part("extent").textContent = fill(size === total ? words.whole : words.part, { rows: range(row), columns: range(column), total });
    if (found) {
      cursor = { row: found[0], column: found[1] };
      canvas.focus();
    }
    map.show(view);
    point(cursor && { row: clamp(cursor.row, row, row + size - 1), column: clamp(cursor.column, column, column + size - 1) });
  }

  function point(place) {
    cursor = place;
    map.draw(cursor);
    part("readout").textContent = cursor ? describe(cursor) : "";
  }

  function describe({ row, column }) {
    const [down, across] = [row - view.row, column - view.column].map((offset) => Math.floor(offset / view.step));
    const cosine = twoPlaces.format(view.cells[down][across]);
    if (view.step > 1) return fill(words.pooled, { cosine });
    const [a, b] = [view.rows[down], view.columns[across]].map(({ name }) => `\u2068${name}\u2069`); // as <bdi> does
    if (row === column) return fill(words.itself, { a });
    const isListed = view.listed.some(([r, c]) => r === row && c === column);
    return fill(words.pair, { a, b, cosine }) + (isListed ? ` · ${words.listed}` : "");
  }

  const move = (row, column, size = view.size) => load({ row: Math.max(0, Math.round(row)), column: Math.max(0, Math.round(column)), size });

  function zoom(factor) {
    const size = clamp(Math.round(view.size * factor), Math.min(CLOSEST, view.total), Math.min(settings.widest, view.total));
    // With nothing chosen, keep the top left corner, where the groups are.
    if (cursor) move(cursor.row - size / 2, cursor.column - size / 2, size);
    else move(view.row, view.column, size);
  }

  function choose() {
    if (view.step > 1) return zoom(0.25);
    const ids = [view.rows[cursor.row - view.row].id, view.columns[cursor.column - view.column].id];
    if (ids[0] === ids[1] || ids.includes(null)) return;
    location.assign(ids.reduce((url, id, side) => url.replace(settings.placeholders[side], id), settings.pair));
  }

  const isInView = ({ row, column }) => [row - view.row, column - view.column].every((n) => n >= 0 && n < view.size);

  function step([down, across]) {
    if (!cursor) return point({ row: view.row, column: view.column });
    const to = (from, by) => clamp(from + by * view.step, 0, view.total - 1);
    const place = { row: to(cursor.row, down), column: to(cursor.column, across) };
    if (isInView(place)) return point(place);
    cursor = place;
    move(view.row + (down * view.size) / 2, view.column + (across * view.size) / 2);
  }

  const isReady = () => view && canvas.ariaBusy !== "true";
  const on = (target, name, act) => target.addEventListener(name, (event) => isReady() && act(event));

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in ARROWS || key in ZOOMS || key === "Enter")) return;
    event.preventDefault();
    if (!isReady()) return;
    if (key in ARROWS) step(ARROWS[key]);
    else if (key in ZOOMS) zoom(ZOOMS[key]);
    else if (cursor) choose();
  });
  on(canvas, "pointerdown", (event) => {
    if (event.button) return;
    pressed = { x: event.offsetX, y: event.offsetY };
    canvas.setPointerCapture(event.pointerId);
  });
  on(canvas, "pointermove", (event) => {
    const place = map.placeAt(event);
    if (!pressed && (place?.row !== cursor?.row || place?.column !== cursor?.column)) point(place);
  });
  on(canvas, "pointerleave", () => canvas !== document.activeElement && point(null));
  canvas.addEventListener("pointercancel", () => { pressed = null; });
  canvas.addEventListener("pointerup", (event) => {
    const from = pressed;
    pressed = null;
    if (!from || !isReady()) return;
    const [across, down] = [from.x - event.offsetX, from.y - event.offsetY];
    if (Math.hypot(across, down) > DRAG) return move(view.row + down / map.unit, view.column + across / map.unit);
    point(map.placeAt(event));
    if (!cursor) return;
    // No finger can pick a square of a few pixels.
    if (event.pointerType === "touch" && view.size > NAMED) zoom(0.25);
    else choose();
  });
  for (const button of section.querySelectorAll("[data-zoom]")) on(button, "click", () => zoom(Number(button.dataset.zoom)));
  for (const button of section.querySelectorAll("[data-pan]")) {
    const [down, across] = button.dataset.pan.split(",").map(Number);
    on(button, "click", () => move(view.row + (down * view.size) / 2, view.column + (across * view.size) / 2));
  }
  part("find").addEventListener("submit", (event) => {
    event.preventDefault();
    load({ name: event.target.querySelector("input").value, size: NAMED });
  });

  function redraw() {
    if (!view) return;
    map.show(view);
    map.draw(cursor);
  }
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  load(new URLSearchParams(location.hash.slice(1)));
}

const section = document.querySelector(".class-map");
if (section) setUp(section, JSON.parse(document.getElementById("map-settings").textContent));
