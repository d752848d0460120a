// The names of people who have played here, to be tapped instead of typed.

import { button, el } from "./dom.js";
import { request } from "./service.js";

/** The latest first, without the seats' usual names. With no answer, there is only typing. */
export async function rememberedNames(usual) {
  const answer = await request("GET", "/api/people").catch(() => null);
  return (answer?.people ?? []).map(({ name }) => name).filter((name) => !usual.includes(name));
}

export const nameButton = (name, onTap) => button(el("bdi", name), () => onTap(name));
