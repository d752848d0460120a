// The host's way to rename a person, and to make two names one person.

import { createQuestion } from "../../parts/dialog.js";
import { byId, el, refill, setText } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { request } from "../../parts/service.js";
import { nameOf, plainNameOf } from "../../parts/words.js";
import { pageOf } from "../history/words.js";

export async function mountNaming(person) {
  const path = `/api/person?${new URLSearchParams({ name: person.name })}`;
  const question = createQuestion();

  async function rename(name, merge) {
    setText(byId("not-renamed"), "");
    try {
      await request("PATCH", path, { name, merge });
      location.replace(pageOf(name));
    } catch (error) {
      if (error.code === "name_taken" && !merge) askToMerge(name);
      else setText(byId("not-renamed"), error.message);
    }
  }

  function askToMerge(name) {
    const names = { from: nameOf(person), into: nameOf({ name }) };
    const haveMet = person.rivals.some((rival) => rival.name.toLowerCase() === name.toLowerCase());
    question.ask({
      title: tr("Merge {from} into {into}?", names),
      text: [
        tr("{into} has played here too. All of {from}’s matches and wins would become theirs.", names),
        ...(haveMet ? [tr("They have played each other, so they are probably two people.")] : []),
        tr("This cannot be undone."),
      ],
      no: tr("Keep them apart"),
      yes: tr("Merge them"),
      onYes: () => rename(name, true),
    });
  }

  const withName = (act) => (event) => {
    event.preventDefault();
    act(event.target.elements.name.value.trim());
  };
  byId("rename").elements.name.value = plainNameOf(person);
  // A colour is shown translated. Left as it is, it must not become somebody's name.
  const stored = (name) => (name === plainNameOf(person) ? person.name : name);
  byId("rename").onsubmit = withName((name) => rename(stored(name), false));
  byId("merge").onsubmit = withName(askToMerge);

  const { people } = await request("GET", "/api/people");
  const others = people.filter(({ name }) => name !== person.name);
  const options = others.map((other) => el("option", { value: other.name }, plainNameOf(other)));
  refill(byId("merge").elements.name, el("option", { value: "" }, tr("Choose someone")), options);
  byId("merge").hidden = others.length === 0;
}
