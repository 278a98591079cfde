// The upload form: dropped files and folders, with their paths, and a progress bar.
"use strict";

async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) { // a folder is listed a hundred entries at a time
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!entries.length) return found.flat();
    found.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

function setUpZone(zone, form, showError) {
  const state = { field: zone.dataset.field, chosen: [] };
  const clear = zone.querySelector("[data-clear]");

  function choose(chosen) {
    state.chosen = chosen;
    const names = chosen.slice(0, 3).map(({ path }) => path).join(", ") + (chosen.length > 3 ? ", …" : "");
    zone.querySelector(".chosen").textContent = chosen.length ? `${form.dataset.chosen} ${chosen.length} (${names})` : "";
    clear.hidden = !chosen.length;
  }

  function take(input) {
    choose(state.chosen.concat([...input.files].map((file) => ({ file, path: file.webkitRelativePath || file.name }))));
    input.value = "";
  }

  zone.querySelectorAll("[type=file]").forEach(take); // any that were chosen before this script arrived
  clear.addEventListener("click", () => choose([]));
  zone.addEventListener("change", ({ target }) => take(target));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("over");
    const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? filesUnder(entry) : [{ file: item.getAsFile(), path: item.getAsFile().name }];
    });
    try {
      const found = (await Promise.all(dropped)).flat();
      choose(state.chosen.concat(found));
    } catch (error) {
      showError(error.message);
    }
  });
  return state;
}

function setUpForm(form) {
  const errorBox = form.querySelector("[data-error]");
  const bar = form.querySelector("progress");
  const button = form.querySelector("button.primary");
  const zones = [...form.querySelectorAll(".zone")].map((zone) => setUpZone(zone, form, showError));

  const hasChosen = () => zones.some(({ chosen }) => chosen.length);

  // The end of a scan reloads the page, which would drop the chosen files or cut their upload short.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (event.detail.xhr.getResponseHeader("HX-Refresh") && hasChosen()) event.preventDefault();
  });

  function showError(message) {
    errorBox.textContent = message;
    errorBox.hidden = button.disabled = false;
    bar.hidden = true;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = new FormData(form);
    let bytes = 0;
    for (const { field, chosen } of zones) {
      body.delete(field);
      for (const { file } of chosen) {
        body.append(field, file);
        bytes += file.size;
      }
      body.set(`${field}_paths`, JSON.stringify(chosen.map(({ path }) => path)));
    }
    if (!hasChosen()) return showError(form.dataset.nothing);
    if (bytes > Number(form.dataset.mostBytes)) return showError(form.dataset.tooLarge);

    const request = new XMLHttpRequest(); // fetch cannot report the progress of an upload
    request.open("POST", form.action);
    request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
    request.upload.onprogress = ({ loaded, total }) => { bar.value = loaded / total; };
    request.onerror = () => showError(form.dataset.failed);
    request.onload = () => {
      const isExplained = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      if (request.status === 202) location.assign(form.dataset.done);
      else if (request.status === 413) showError(form.dataset.tooLarge);
      else showError(isExplained ? request.responseText : form.dataset.failed);
    };
    errorBox.hidden = button.disabled = true;
    bar.hidden = false;
    request.send(body);
  });
}

document.querySelectorAll("[data-upload]").forEach(setUpForm);
// A file dropped beside a zone would otherwise replace the page.
for (const name of ["dragover", "drop"]) window.addEventListener(name, (event) => event.preventDefault());
