// How the names of sides, players and actions are written on screen.

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const playerName = (seat: string) =>
  seat === "human" ? "Human" : `${capitalise(seat)} bot`;
