// The overview's sliders, and small comforts. htmx saves a slider and redraws the lists.
// Listeners are on the document, since htmx may replace any part of the page.
"use strict";

const CHART_WIDTH = 300;
const twoPlaces = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 2 });

function drawThreshold(slider) {
  slider.form.querySelector("output").textContent = twoPlaces.format(slider.valueAsNumber);
  const histogram = slider.closest(".histogram");
  if (!histogram) return;
  histogram.style.setProperty("--floor", slider.min);
  histogram.querySelector("[data-listed-side]").setAttribute("x", slider.valueAsNumber * CHART_WIDTH);
  for (const bar of histogram.querySelectorAll(".bar")) {
    bar.classList.toggle("listed", Number(bar.dataset.high) > slider.valueAsNumber);
  }
}

htmx.onLoad((part) => part.querySelectorAll("[data-threshold] [type=range]").forEach(drawThreshold));
document.addEventListener("input", ({ target }) => target.form?.matches("[data-threshold]") && drawThreshold(target));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-threshold]")) return;
  // Signed out or offline: the slider must not go on showing a value that was not saved.
  if (!detail.successful || new URL(detail.xhr.responseURL).pathname !== location.pathname) location.reload();
});

// The link to another page of a list goes with the list, so the keyboard starts again at the new one.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (!detail.boosted) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!event.target.matches("[data-enter-submits] textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
