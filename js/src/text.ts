// How the names of sides, players and actions are written on screen.

import type { Sheet } from "./protocol/scene";

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const sideName = (sheet: Sheet, side: string) => sheet.sides[side]?.name ?? "";

/** The words that suit the side's name: Wood Elves "are", Chaos "is". */
export const agree = (sheet: Sheet, side: string, plural: string, singular: string) =>
  sheet.sides[side]?.plural ? plural : singular;

export const playerName = (seat: string) =>
  seat === "human" ? "Human" : `${capitalise(seat)} bot`;
