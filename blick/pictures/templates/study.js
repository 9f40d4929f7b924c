"use strict";
const $ = (id) => document.getElementById(id);
const months = JSON.parse($("data").textContent);
const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });
const years = (age) => (age === null ? "" : `${Math.floor(age / 12)};${Math.floor(age % 12)}`);

// Text from the corpus only ever becomes a text node.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function row(cells) {
  return element("tr", ...cells.map((cell) => {
    const isNumber = typeof cell === "number";
    return Object.assign(element("td", isNumber ? number(cell) : cell), { className: isNumber ? "number" : "" });
  }));
}

function show() {
  const month = months[$("age").value];
  const sought = $("search").value.trim().toLowerCase();
  const found = month.constructions.filter(([pattern, , since, , example]) =>
    `${pattern} ${example ?? ""}`.toLowerCase().includes(sought) && !($("fresh").checked && since < month.age));
  $("label").value = month.label;
  $("age").setAttribute("aria-valuetext", month.label);
  [...$("ages").children].forEach((button, at) => button.setAttribute("aria-pressed", months[at] === month));
  $("headlines").replaceChildren(
    ...month.headlines.map(([value, label]) => element("div", element("dt", number(value)), element("dd", label))));
  $("count").textContent = `${number(found.length)} of ${number(month.constructions.length)}`;
  $("file").href = $("file").textContent = `month-${String(month.age).padStart(2, "0")}.cxg`;
  $("constructions").replaceChildren(
    ...found.map(([pattern, used, since, verbs, example]) => row([pattern, used, years(since), verbs || "", example ?? ""])));
  $("talk").hidden = !month.speech.length;
  $("said").replaceChildren(...month.speech.map(row));
  for (const kind of ["nouns", "verbs"]) $(kind).textContent = month[kind].join(", ");
}

months.forEach((month, at) => {
  const button = element("button", month.label);
  button.onclick = () => { $("age").value = at; show(); };
  $("ages").append(button);
});
for (const id of ["age", "search", "fresh"]) $(id).addEventListener("input", show);
show();
