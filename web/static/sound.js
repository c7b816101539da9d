// Lets a phone or the shared screen stand in for the buzzer.
"use strict";

(() => {
  const button = document.getElementById("sound");
  const scheduled = new Map();
  let audio, cues = [];

  function schedule({ at, notes }) {
    const output = new GainNode(audio, { gain: 0.15 });
    output.connect(audio.destination);
    let start = audio.currentTime + Math.max(0, at - Companion.now());
    for (const [hertz, seconds] of notes) {
      if (hertz) {
        const tone = new OscillatorNode(audio, { type: "square", frequency: hertz });
        tone.connect(output);
        tone.start(start);
        tone.stop(start + seconds);
      }
      start += seconds;
    }
    return output;
  }

  function play() {
    const on = button.ariaPressed === "true" && audio?.state === "running";
    const wanted = new Map(on ? cues.map((cue) => [`${cue.id}@${cue.at}`, cue]) : []);
    for (const [key, output] of scheduled) if (!wanted.has(key)) (output.disconnect(), scheduled.delete(key));
    for (const [key, cue] of wanted) if (!scheduled.has(key) && cue.at > Companion.now() - 1) scheduled.set(key, schedule(cue));
  }

  // Browsers allow sound only after a tap.
  function wake() {
    if (button.ariaPressed === "true") (audio ||= new AudioContext()).resume().then(play);
  }

  button.ariaPressed = localStorage.getItem("sound") === "true";
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    localStorage.setItem("sound", button.ariaPressed);
    play();
  });
  document.addEventListener("click", wake);
  document.addEventListener("table:update", ({ detail }) => {
    cues = detail.cues || cues;
    play();
  });
})();
