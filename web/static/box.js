// Keeps the parts inside [data-follow] up to date. An empty answer means that the page is out of date.
"use strict";

(() => {
  const holder = document.querySelector("[data-follow]");
  if (!holder) return;

  function show(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    for (const part of [...template.content.children]) {
      const old = document.getElementById(part.id);
      if (!old || old.isEqualNode(part)) continue;
      const focused = old.contains(document.activeElement);
      old.replaceWith(part);
      if (focused) part.querySelector("button, a")?.focus({ preventScroll: true });
    }
  }

  async function follow() {
    try {
      if (!document.hidden) {
        const response = await fetch(holder.dataset.follow);
        const html = response.ok && (await response.text());
        if (html === "") return location.reload();
        if (html) show(html);
      }
    } catch {
      // While the box changes its Wi-Fi, the instructions must stay on the screen.
    }
    setTimeout(follow, 300);
  }

  follow();
})();
