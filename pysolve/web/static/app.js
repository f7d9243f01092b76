// Start the page: the menu, the three views, and saving.

import { announce, byId, element } from "./dom.js";
import { play } from "./play.js";
import { project } from "./project.js";
import { rules } from "./rules.js";
import { call } from "./server.js";
import { set } from "./set.js";

const { document } = globalThis;

/** Each view has `refresh`, which asks its questions anew, and `cancel`, which ends them. */
const views = { rules, set, play };
const currentView = () => (Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : "rules");

function showView() {
  if (!project.name) return; // The page is still loading. The view is shown when its project opens.
  for (const [name, view] of Object.entries(views)) {
    view.cancel();
    byId(`${name}-view`).hidden = name !== currentView();
    document.querySelector(`[data-view=${name}]`).ariaCurrent = name === currentView() ? "page" : null;
  }
  views[currentView()].refresh();
}

function showUnsaved() {
  byId("save").hidden = !project.documents.some((each) => each.version);
  byId("save").disabled = !project.unsaved.length;
  byId("unsaved").textContent = project.unsaved.length ? "Unsaved" : "";
}

function fillMenu(entries) {
  for (const [label, members] of Map.groupBy(entries, (entry) => entry.group)) {
    const options = members.map(({ name }) => element("option", { value: name }, name));
    byId("project").append(element("optgroup", { label }, options));
  }
}

project.addEventListener("open", () => {
  byId("project").value = project.name;
  document.title = `${project.name} - pysolve`;
  showUnsaved();
  showView();
});
project.addEventListener("change", ({ detail: by }) => {
  showUnsaved();
  if (by !== currentView()) views[currentView()].refresh();
});
project.addEventListener("saved", showUnsaved);
byId("project").onchange = ({ target }) => project.open(target.value).catch((error) => announce(error.message));
byId("save").onclick = () => project.save();
addEventListener("hashchange", showView);
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "s") {
    event.preventDefault();
    project.save();
  }
});
addEventListener("beforeunload", (event) => {
  if (project.unsaved.length) event.preventDefault();
});

const entries = await (await call("projects")).json();
fillMenu(entries);
await project.open((entries.find(({ name }) => name === sessionStorage.getItem("project")) ?? entries[0]).name);
