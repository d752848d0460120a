// People: everyone who has played, or with `?name=NAME` one person's page.

import { byId, el, refill } from "../parts/dom.js";
import { tr } from "../parts/language.js";
import { address, request } from "../parts/service.js";
import { showPerson } from "./people/person.js";
import { peopleTable } from "./people/table.js";

const name = new URLSearchParams(location.search).get("name");
const isHost = "host" in document.querySelector("main").dataset;

async function showEveryone() {
  const { people } = await request("GET", "/api/people");
  refill(byId("totals"), people.length > 0 && peopleTable(tr("Name"), people, ["played", "won"]));
  byId("nobody").hidden = people.length > 0;
  byId("everyone").hidden = false;
}

try {
  await (name ? showPerson(name, isHost) : showEveryone());
} catch (error) {
  const words = error.status === 404 ? tr("Nobody of that name has played here.") : error.message;
  refill(byId("trouble"), words, " ", el("a", { href: address("/people") }, tr("See everyone")));
}
