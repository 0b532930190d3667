// The sheet of physical dice. What is on it is the truth: the server hears of each die as it is
// entered, and answers with the dice that are needed now, and with those that players have thrown.

import { post } from "./wire.js";

const question = document.getElementById("question");
let tap = null;
let [syncing, isDue] = [Promise.resolve(), false];

const sheet = () => (question.open ? question.querySelector("#sheet") : null);
const inputs = () => [...sheet().querySelectorAll("input")];

export function entries() {
  const given = inputs().filter((each) => each.value && each.validity.valid);
  const blank = inputs().filter((each) => !each.value && !("left" in each.dataset));
  return {
    dice: Object.fromEntries(given.map((each) => [each.name, Number(each.value)])),
    forget: blank.map((each) => each.name),
  };
}

// A sheet has been shown for this tap.
export function begin(asked) {
  tap = asked;
  mark();
  goOn();
}

// Resolves once nothing more of the sheet is on its way.
export function end() {
  tap = null;
  return syncing;
}

function sync() {
  if (isDue || !tap || !sheet() || !("canWait" in sheet().dataset)) return;
  isDue = true;
  syncing = syncing.then(async () => {
    isDue = false;
    const reply = tap && sheet() && (await post({ ...tap, ...entries(), hold: true }));
    const fresh = reply?.question && new DOMParser().parseFromString(reply.question, "text/html").getElementById("sheet");
    if (!fresh || !tap || !sheet()) return;
    const [focused, had] = [document.activeElement, inputs()];
    morphdom(sheet(), fresh, { onBeforeElUpdated: (old, next) => !old.matches("input") && !old.isEqualNode(next) });
    mark();
    const isNew = inputs().some((each) => !had.includes(each));
    if (!focused.isConnected || (isNew && !focused.matches("input"))) goOn();
    else focused.focus({ preventScroll: true });
  });
}

function mark() {
  for (const face of sheet().querySelectorAll("[data-face]")) {
    face.setAttribute("aria-pressed", face.dataset.face === face.closest(".die").querySelector("input").value);
  }
}

// To the next die that is missing, and from the last to Resolve.
function goOn(from, preventScroll = false) {
  const start = inputs().indexOf(from) + 1;
  const next = [...inputs().slice(start), ...inputs().slice(0, start)].find((each) => !each.value);
  (next ?? sheet().querySelector(".primary")).focus({ preventScroll });
}

function entered(input, byTouch) {
  mark();
  goOn(input, byTouch);
  sync();
}

question.addEventListener("click", ({ target }) => {
  const input = target.dataset.face && target.closest(".die").querySelector("input");
  if (!input) return;
  input.value = target.dataset.face;
  entered(input, true);
});
question.addEventListener("input", ({ target }) => {
  if (!target.closest("#sheet")) return;
  // A 1 on a d20 may be the start of 15.
  const mayGoOn = Number(target.max) >= 10 && target.value * 10 <= target.max;
  target.value && target.validity.valid && !mayGoOn ? entered(target) : mark();
});
question.addEventListener("change", ({ target }) => target.closest("#sheet") && sync());
question.addEventListener("focusin", ({ target }) => target.matches("#sheet input") && target.select());
question.addEventListener("keydown", (press) => {
  if (press.key !== "Enter" || !press.target.matches("#sheet input")) return;
  press.preventDefault();
  if (press.target.value && press.target.reportValidity()) entered(press.target);
});
document.getElementById("page").addEventListener("shown", sync);
