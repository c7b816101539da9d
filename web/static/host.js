// On the host's phone: tells an offline box the time, and puts away a note that has been read.
"use strict";

(() => {
  let told = false;

  function review() {
    const part = document.getElementById("for-host");
    if (part && !told) {
      const body = JSON.stringify({ seconds: Date.now() / 1000, zone: -new Date().getTimezoneOffset() });
      told = true;
      fetch("/box/time", { method: "POST", body }).catch(() => (told = false));
    }
    const note = document.getElementById("mistakes");
    if (note && sessionStorage.getItem("mistakes") === note.textContent) note.remove();
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#mistakes button")) return;
    sessionStorage.setItem("mistakes", target.closest("#mistakes").textContent);
    review();
  });
  document.addEventListener("table:open", () => (told = false)); // The box may have restarted.
  document.addEventListener("table:update", review);
})();
