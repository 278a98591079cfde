// The end of a scan reloads the page, which would cancel a click whose page is still on its way.
"use strict";

{
  const PATIENCE = 10000; // ms; a download also seems to leave the page, but never does
  let leftAt = -Infinity;
  window.addEventListener("beforeunload", () => { leftAt = performance.now(); });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const isLeaving = performance.now() - leftAt < PATIENCE;
    if (isLeaving && event.detail.xhr.getResponseHeader("HX-Refresh")) event.preventDefault();
  });
}
