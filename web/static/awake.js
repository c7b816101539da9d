// Keeps the screen on: the shared screen's, a buzzer's, and that of a phone showing something with data-awake.
"use strict";

(() => {
  const WANTED = "body.screen, [data-awake], #sound[aria-pressed=true]";
  let lock, film;

  // A page on http has no wake lock, but no phone sleeps during a film. That film must have a sound track,
  // unmuted, and must not loop. Playing it also lets an iPhone before iOS 16.4 sound with its mute switch on.
  // awake.mp4 is 20 s of black and silence, in H.264 and AAC.
  function newFilm() {
    const video = Object.assign(document.createElement("video"), { id: "awake", src: "/static/awake.mp4" });
    for (const name of ["playsinline", "disableremoteplayback"]) video.setAttribute(name, "");
    video.setAttribute("aria-hidden", "true");
    video.addEventListener("timeupdate", () => video.currentTime > 10 && (video.currentTime = 0));
    return document.body.appendChild(video);
  }

  function hold() {
    if (navigator.wakeLock) {
      lock ||= navigator.wakeLock.request("screen").then(
        (held) => ((held.onrelease = () => (lock = null)), held),
        () => (lock = null),
      );
    } else if ((film ||= newFilm()).paused) {
      film.play().then(() => ask(false), (error) => ask(error.name === "NotAllowedError"));
    }
  }

  // A browser starts a film only after a tap, which a shared screen may never get.
  function ask(needed) {
    document.getElementById("tap-to-wake").hidden = !(needed && document.body.matches(".screen"));
  }

  function review() {
    if (!document.hidden && document.querySelector(WANTED)) return hold();
    lock?.then((held) => held?.release());
    film?.pause();
  }

  for (const name of ["click", "touchend", "keyup", "visibilitychange", "table:update"]) document.addEventListener(name, review);
})();
