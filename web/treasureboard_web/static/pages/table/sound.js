// The buzzer's tunes on the table screen, and the voice of a board that has no speaker.

import { whenWanted } from "../../parts/lazy.js";
import { play, wakeSpeaker } from "../../parts/speaker.js";

const HELLO = [
  [784, 90],
  [1047, 160],
];

/** Returns `hear(state)`. The root is a button that turns the sound on and off. */
export function mountSound(root) {
  let isOn = false;
  let heard, said;
  const canSpeak = "speechSynthesis" in window;
  const speak = whenWanted(async () => (await import("./voice.js")).mountVoice());
  const speakIfOn = () => speak(isOn && canSpeak, isOn ? said : null);

  root.onclick = () => {
    isOn = !isOn;
    root.setAttribute("aria-pressed", isOn);
    wakeSpeaker();
    play(isOn ? HELLO : []);
    // Safari speaks only once something has been spoken during a tap.
    if (isOn && canSpeak) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
    speakIfOn();
  };

  return (state) => {
    const { tune } = state;
    if (isOn && heard !== undefined && tune.number !== heard) play(tune.notes);
    heard = tune.number;
    said = state.said;
    speakIfOn();
  };
}
