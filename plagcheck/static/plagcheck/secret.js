// A link or token that is shown once.
(() => {
  const box = document.querySelector(".secret");
  const field = box.querySelector("input");
  const button = box.querySelector("button");

  // Reloading then shows the page, and does not make a second secret.
  history.replaceState(null, "", box.dataset.home);
  field.addEventListener("focus", () => field.select());
  field.select();

  button.hidden = !navigator.clipboard; // browsers offer it only over HTTPS and on loopback
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.copied;
  });
})();
