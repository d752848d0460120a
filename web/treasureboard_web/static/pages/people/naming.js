// The host's way to rename a person, and to make two names one person.

import { createQuestion } from "../../parts/dialog.js";
import { byId, el, refill, setText } from "../../parts/dom.js";
import { request } from "../../parts/service.js";
import { nameOf } from "../../parts/words.js";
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
    const [from, into] = [nameOf(person), nameOf({ name })];
    const haveMet = person.rivals.some((rival) => rival.name.toLowerCase() === name.toLowerCase());
    question.ask({
      title: `Merge ${from} into ${into}?`,
      text: [
        `${into} has played here too. All of ${from}’s matches and wins would become theirs.`,
        ...(haveMet ? ["They have played each other, so they are probably two people."] : []),
        "This cannot be undone.",
      ],
      no: "Keep them apart",
      yes: "Merge them",
      onYes: () => rename(name, true),
    });
  }

  const withName = (act) => (event) => {
    event.preventDefault();
    act(event.target.elements.name.value.trim());
  };
  byId("rename").elements.name.value = person.name;
  byId("rename").onsubmit = withName((name) => rename(name, false));
  byId("merge").onsubmit = withName(askToMerge);

  const { people } = await request("GET", "/api/people");
  const others = people.filter(({ name }) => name !== person.name);
  const options = others.map(({ name }) => el("option", { value: name }, name));
  refill(byId("merge").elements.name, el("option", { value: "" }, "Choose someone"), options);
  byId("merge").hidden = others.length === 0;
}
