// The command line, and its completion.

import { perform } from "./taps.js";
import { get } from "./wire.js";

const form = document.getElementById("line");
const input = form?.querySelector("input");
const list = form?.querySelector(".suggestions");
const typed = [];
let [recalled, suggested] = [0, null];

export function offer(line) {
  input.value = line;
  input.focus();
  suggest();
}

function suggest() {
  const line = input.value;
  suggested = (async () => {
    const { stem, choices = [] } = line ? await get(`/console/complete?${new URLSearchParams({ line })}`) : {};
    if (input.value !== line) return;
    const button = ([word, title]) =>
      Object.assign(document.createElement("button"), {
        type: "button", textContent: word, title, onclick: () => offer(`${stem}${word} `),
      });
    list.replaceChildren(...choices.map(button));
  })();
}

input?.addEventListener("input", suggest);
input?.addEventListener("keydown", async (press) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[press.key];
  if (press.key === "Escape") input.blur();
  if (step) {
    press.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    offer(typed[recalled] ?? "");
  } else if (press.key === "Tab" && !press.shiftKey && /[^\s,]$/.test(input.value)) {
    press.preventDefault();
    await suggested;
    (list.firstElementChild ?? form.querySelector("[type=submit]"))[list.firstElementChild ? "click" : "focus"]();
  }
});
form?.addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const line = input.value;
  if (!line.trim() || input.readOnly) return;
  input.readOnly = true;
  try {
    if (!(await perform({ line }, input, /^\s*(u|undo)\s*$/i.test(line) ? ["last"] : []))) return;
  } finally {
    input.readOnly = false;
  }
  recalled = typed.push(line);
  offer("");
});
addEventListener("keydown", (press) => {
  if (press.key !== "/" || !input || press.defaultPrevented || press.target.matches("input, textarea") || document.querySelector("dialog[open]")) return;
  press.preventDefault();
  input.focus();
});
