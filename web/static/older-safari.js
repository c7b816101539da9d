// What forms need and Safari 15 lacks: requestSubmit, and the button that submitted.
"use strict";

HTMLFormElement.prototype.requestSubmit ||= function () {
  const button = Object.assign(document.createElement("input"), { type: "submit", hidden: true });
  this.append(button);
  button.click();
  button.remove();
};

(() => {
  let tapped;

  // Enter in a field also arrives as a click, on the form's first button.
  window.addEventListener("click", ({ target }) => (tapped = target.closest?.("button, [type=submit]")), true);
  window.addEventListener("submit", (event) => {
    if (!event.submitter && tapped?.form === event.target) Object.defineProperty(event, "submitter", { value: tapped });
    tapped = null;
  }, true);
})();
