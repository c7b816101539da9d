// Makes a laptop's keys the box's three buttons, while its own shared screen is showing.
"use strict";

(() => {
  const BUTTONS = { t: "table", b: "bank", u: "undo" };
  const down = new Set();
  let sent = Promise.resolve();

  // One report at a time, or a release could overtake its press.
  function report() {
    const body = JSON.stringify({ down: [...down] });
    sent = sent.then(() => fetch("/box/keys", { method: "POST", body, keepalive: true })).catch(() => {});
    for (const key of document.querySelectorAll("#keys > *")) key.classList.toggle("down", down.has(key.dataset.button));
  }

  document.addEventListener("keydown", (event) => {
    const button = BUTTONS[event.key.toLowerCase()];
    const meantForAnother = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select");
    if (button && !meantForAnother && !down.has(button)) report(down.add(button));
  });
  document.addEventListener("keyup", (event) => down.delete(BUTTONS[event.key.toLowerCase()]) && report());
  for (const name of ["blur", "pagehide"]) window.addEventListener(name, () => down.size && report(down.clear()));
  setInterval(() => document.hidden || report(), 4000);
  report();
})();
