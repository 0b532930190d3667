// Wherever a die is picked, the digits that are typed are the die, and Enter gives it.

const question = document.getElementById("question");
let ahead = ""; // What was typed while a question was on its way. Half of a 15 must not become a 5.

const field = () => [...document.querySelectorAll("dialog[open]")].pop()?.querySelector("[data-face] input");

// A new question takes the next die that was typed ahead.
export function typeAhead() {
  const [digits, ...later] = (field() ? ahead : "").split("\n");
  ahead = later.join("\n");
  if (digits) field().value = digits;
  if (later.length) field().form.querySelector("button").click();
}

export function typeAfresh() {
  ahead = "";
  field()?.select();
}

// A phone raises its keyboard only for someone who taps the field.
addEventListener("pointerdown", ({ target }) => {
  if (target !== field() || target.inputMode !== "none") return;
  target.inputMode = "numeric";
  target.blur();
});
addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.metaKey || press.altKey) return;
  const isDigit = /^\d$/.test(press.key);
  const isWriting = press.target.matches("input:not([readonly]), textarea, select");
  const isWaiting = document.body.hasAttribute("aria-busy") && question.hasAttribute("aria-busy");
  if (isWaiting && (question.open || !isWriting)) {
    const before = ahead;
    if (isDigit) ahead += press.key;
    if (press.key === "Enter") ahead = ahead.replace(/\d$/, "$&\n");
    if (press.key === "Backspace") ahead = ahead.replace(/\d$/, "");
    if (ahead !== before) press.preventDefault();
  } else if (isDigit && !isWriting) {
    field()?.focus();
  }
});
