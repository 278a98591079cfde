// The overview's sliders, and small comforts. htmx saves a slider and redraws the lists.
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

for (const form of document.querySelectorAll("[data-threshold]")) {
  const slider = form.querySelector("[type=range]");
  drawThreshold(slider);
  slider.addEventListener("input", () => drawThreshold(slider));
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    // Signed out or offline: the slider must not go on showing a value that was not saved.
    if (!detail.successful || new URL(detail.xhr.responseURL).pathname !== location.pathname) location.reload();
  });
}

document.querySelector("[data-enter-submits] textarea")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
