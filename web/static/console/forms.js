// A form as a tap. Its fields say where they go:
//
//   name="x"        the tap's field x; "options.x" is inside its options
//                   On a submit button, its value is a number
//   data-word       words of a command, in order. data-word="save" puts that word first
//   data-flag       an option. With data-changed, only if it was changed; data-off is a box's opposite.
//                   With data-flag="--", the value is the option
//   data-pattern    one word, made of a fieldset's fields: "{0}: {1} coins"

export function tapOf(form, submitter) {
  const tap = { ...JSON.parse(form.dataset.tap), ...JSON.parse(submitter?.dataset.also ?? "{}") };
  for (const field of form.querySelectorAll("[name]:not(button, [data-words])")) {
    if (isGiven(field)) put(tap, field.name, plain(field));
  }
  if (submitter?.name) put(tap, submitter.name, Number(submitter.value));
  if (!tap.words) return tap;
  const words = [...form.querySelectorAll("[data-word], [data-words], [data-pattern]")].flatMap(wordsOf);
  const flags = [...form.querySelectorAll("[data-flag]")].flatMap(flagOf);
  // Text that begins with a dash is still text.
  const rest = words.some((word) => word.startsWith("-")) ? [...flags, "--", ...words] : [...words, ...flags];
  return { ...tap, words: [...tap.words, ...rest] };
}

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const isGiven = (field) => (isBox(field) ? field.checked : field.value.trim() !== "");
const plain = (field) => (field.type === "number" ? Number(field.value) : field.type === "checkbox" || field.value);

function valuesOf(field) {
  const fields = field.type === "fieldset" ? [...field.querySelectorAll("input")] : [field];
  return fields.filter(isGiven).map((each) => each.value.trim());
}

function put(tap, name, value) {
  const [, outer, inner] = name.match(/^([^.]*)\.?(.*)$/);
  tap[outer] = inner ? { ...tap[outer], [inner]: value } : value;
}

function wordsOf(field) {
  const { word, words, pattern } = field.dataset;
  if (words) return field.checked ? JSON.parse(words) : [];
  if (pattern) {
    const parts = [...field.querySelectorAll("[data-piece]")];
    return [pattern.replace(/\{(\d)\}/g, (_, n) => valuesOf(parts[n]).join(", ") || parts[n].dataset.piece)];
  }
  const values = valuesOf(field);
  return values.length && word ? [word, ...values] : values;
}

function flagOf(field) {
  const { flag, off, changed } = field.dataset;
  if (isBox(field) && !field.hasAttribute("value")) {
    if (changed !== undefined && field.checked === field.defaultChecked) return [];
    return field.checked ? [flag] : off ? [off] : [];
  }
  if (changed !== undefined && field.value === changed) return [];
  if (changed && !isGiven(field)) return [flag, ""];
  return valuesOf(field).flatMap((value) => (flag === "--" ? [value] : [flag, value]));
}
