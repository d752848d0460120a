// The board's words from the table screen. The rules are those of listeners/speech/backlog.py.

const MOST_OLD_NEWS = 3;
// Some browsers never report the end of a sentence.
const SPARE_MS = 4000;
const MS_A_LETTER = 200;

/** Returns `speak(said)`, for each state's `said`, or for null to fall silent. */
export function mountVoice() {
  let waiting = [];
  let begun = null;
  let heard, timer;

  function beginNext() {
    clearTimeout(timer);
    const sentence = (begun = waiting.shift() ?? null);
    if (!sentence) return;
    const goOn = () => begun === sentence && beginNext();
    sentence.utterance.onend = sentence.utterance.onerror = goOn;
    timer = setTimeout(cutShort, SPARE_MS + MS_A_LETTER * sentence.utterance.text.length);
    speechSynthesis.speak(sentence.utterance);
  }

  function cutShort() {
    if (begun) {
      begun = null;
      speechSynthesis.cancel();
    }
    beginNext();
  }

  return (said) => {
    const words = said?.for_screen;
    const before = heard;
    heard = said?.number;
    if (!words) {
      waiting = [];
      cutShort();
    } else if (heard !== before) {
      const news = heard === before + 1 ? words.news : [...words.earlier, ...words.news];
      const old = words.cuts_in ? [] : waiting.filter(({ isNews }) => isNews);
      const made = (text, isNews) =>
        sentencesOf(text).map((it) => ({ utterance: utter(it, said.language, words), isNews }));
      waiting = [
        ...old.slice(-MOST_OLD_NEWS),
        ...news.flatMap((text) => made(text, true)),
        ...made(words.instruction, false),
      ];
      if (words.cuts_in || !begun?.isNews) cutShort();
    }
  };
}

/** Some engines obey markup, even in a name. */
function sentencesOf(text) {
  const plain = text.replace(/[\s<>[\]]+/g, " ").trim();
  const lines = plain.replace(/([.!?]) /g, "$1\n");
  return lines.split("\n").filter(Boolean);
}

function utter(text, language, { speed }) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language.replace("_", "-");
  utterance.rate = speed / 100;
  // A voice that is not on the device sends the players' names to the browser's maker.
  const local = speechSynthesis
    .getVoices()
    .filter((it) => it.localService && it.lang.startsWith(utterance.lang));
  const voice = local.find((it) => it.default) ?? local.find((it) => it.lang === navigator.language);
  if (local.length > 0) utterance.voice = voice ?? local[0];
  return utterance;
}
