// Lists are built a page at a time, and branches when they open, so a large lexicon costs nothing until it is read.
// Text from the grammar only ever becomes text nodes.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const { definitions, hierarchies } = JSON.parse(byId("data").textContent);
const named = new Map(definitions.map((each) => [each.name, each]));
const fold = (text) => text.normalize("NFC").toLowerCase().replace(/[‘’ʼ]/g, "'");
const folded = definitions.map((each) => ({ each, name: fold(each.name), text: fold(each.text) }));

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function addPage(parent, items, render, start = 0) {
  parent.append(...items.slice(start, start + PAGE).map(render));
  const left = items.length - start - PAGE;
  if (left > 0) {
    const more = parent.appendChild(element("button", "", `Show more (${left.toLocaleString("en")} left)`));
    more.onclick = () => {
      more.remove();
      addPage(parent, items, render, start + PAGE);
    };
  }
}

function definition({ name, gist, used, text }) {
  const count = element("span", "used faint", used ? `used ${used.toLocaleString("en")}` : "");
  const title = element("summary", "", count, element("bdi", "name", name), element("bdi", "faint", gist));
  return element("details", "", title, element("pre", "", text));
}

// The construction of that name comes first, then those that spell out that word, then those that mention it.
function search() {
  const query = fold(byId("search").value).trim();
  const terms = query.split(/\s+/);
  const kind = byId("kind").value;
  const rank = ({ name, text }) => (name === query ? 0 : text.includes(`"${query}"`) ? 1 : name.includes(query) ? 2 : 3);
  const found = folded
    .filter(({ each }) => kind === "all" || each.is_word === (kind === "words"))
    .filter(({ text }) => terms.every((term) => text.includes(term)))
    .map((item) => [query ? rank(item) : 0, item.each])
    .sort(([a], [b]) => a - b)
    .map(([, each]) => each);
  byId("count").textContent = `${found.length.toLocaleString("en")} found`;
  byId("found").replaceChildren(...(found.length ? [] : ["Nothing matches."]));
  byId("found").scrollTop = 0;
  addPage(byId("found"), found, definition);
}

function link(name) {
  const made = element("a", "", element("bdi", "", name));
  made.href = "#constructions";
  made.onclick = () => {
    byId("search").value = name;
    byId("kind").value = "all";
    search();
    if (named.has(name)) byId("found").firstChild.open = true;
  };
  return made;
}

function branch(name, children, isOpen) {
  const below = children.get(name);
  const phrase = named.get(name)?.is_word === false && named.get(name);
  const gist = phrase ? [element("bdi", "faint", ` ${phrase.gist}`)] : [];
  if (!below) return element(phrase ? "div" : "span", phrase ? "twig" : "leaf", link(name), ...gist);
  const title = element("summary", "", link(name), element("span", "faint", ` (${below.length.toLocaleString("en")})`), ...gist);
  const inside = element("div", "branch");
  const made = element("details", "", title, inside);
  made.ontoggle = () => inside.firstChild || addPage(inside, below, (child) => branch(child, children, false));
  made.open = isOpen;
  return made;
}

for (const { title, roots, children } of hierarchies) {
  const tree = element("div", "scrolling");
  const lookup = new Map(children);
  addPage(tree, roots, (root) => branch(root, lookup, roots.length <= 6));
  byId("trees").append(element("div", "", element("h3", "", title), tree));
}
byId("search").oninput = byId("kind").onchange = search;
search();
