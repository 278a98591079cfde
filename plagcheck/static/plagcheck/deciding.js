// The pair page's shortcuts. None of them saves a verdict: C, D and E only move to its button.
"use strict";

(() => {
  const KEYS_OFF = "plagcheck.shortcuts-off";
  const DRAFT = `plagcheck.note:${location.pathname}`;
  const useKeys = document.getElementById("use-keys");
  const dialog = document.getElementById("keys");
  const note = document.getElementById("note");

  const showKeys = () => document.documentElement.classList.toggle("uses-keys", useKeys.checked);
  useKeys.checked = !localStorage.getItem(KEYS_OFF);
  showKeys();
  useKeys.addEventListener("change", () => {
    localStorage.setItem(KEYS_OFF, useKeys.checked ? "" : "1");
    showKeys();
  });
  document.getElementById("show-keys").addEventListener("click", () => dialog.showModal());

  function stepPassage(step) {
    const items = [...document.querySelectorAll(".listing li")];
    const at = items.findIndex((item) => item.matches(".current"));
    const entry = items.at((Math.max(at, step > 0 ? -1 : 0) + step) % items.length)?.querySelector(".entry");
    entry?.focus({ preventScroll: true });
    entry?.click();
  }

  function act(key) {
    if (key === "j" || key === "k") return stepPassage(key === "j" ? 1 : -1);
    if (key === "x") return document.querySelector(".listing .current button")?.click();
    const control = document.querySelector(`[data-shortcut="${key}"]`);
    if (control?.matches("textarea, [name=verdict]")) control.focus({ focusVisible: true });
    else control?.click();
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) {
      if (event.target === note) note.blur();
      document.querySelector(".menu[open]")?.removeAttribute("open");
    }
    const isBusy = event.target === note || dialog.open || event.ctrlKey || event.metaKey || event.altKey;
    // On a keyboard without Latin letters, a key is known by its place.
    const key = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (!useKeys.checked || isBusy || !/^[jkxngcdesb?]$/.test(key)) return;
    event.preventDefault();
    act(key);
  });

  document.addEventListener("click", (event) => {
    const menu = document.querySelector(".menu[open]");
    if (menu && !event.target.closest(".menu summary")) menu.open = false;
  });

  if (!note) return;
  // Setting a passage aside or hiding names loads the page again, which must not lose a half-written note.
  note.value ||= sessionStorage.getItem(DRAFT) ?? "";
  sessionStorage.removeItem(DRAFT);
  let isSaving = false;
  addEventListener("pageshow", () => (isSaving = false));
  document.addEventListener("submit", (event) => {
    if (event.target === note.form) {
      if (isSaving) event.preventDefault(); // a double click would save the verdict twice
      isSaving = true;
    } else if (event.target.matches("main form[method=post]")) {
      sessionStorage.setItem(DRAFT, note.value);
    }
  });
})();
