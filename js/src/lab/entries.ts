// Which characters in a box have been sent to the kernel, so that none is sent twice or lost.

/** The text that one press of Enter sent. */
export interface Entry {
  text: string;
}

export class BoxText {
  private characters: { character: string; sentIn?: Entry }[] = [];

  get text() {
    return this.characters.map(({ character }) => character).join("");
  }

  get waiting() {
    return this.characters.some(({ sentIn }) => sentIn);
  }

  get unsent() {
    return this.characters.map(({ character, sentIn }) => (sentIn ? "" : character)).join("");
  }

  /** Follows an edit that left `text` in the box, of which `start` to `end` is new. */
  edit(text: string, start: number, end: number) {
    const before = this.text;
    const [head, tail] = [text.slice(0, start), text.slice(end)];
    // The browser's own undo can change text far from the caret.
    const kept = before.startsWith(head) ? head.length : 0;
    const keptAtEnd = before.slice(kept).endsWith(tail) ? tail.length : 0;
    const added = text.slice(kept, text.length - keptAtEnd).split("");
    this.characters = [
      ...this.characters.slice(0, kept),
      ...added.map((character) => ({ character })),
      ...this.characters.slice(before.length - keptAtEnd),
    ];
  }

  /** Marks the unsent text as sent. A space follows it, so that "1" and then "2" is not "12". */
  send(): Entry {
    const entry = { text: this.unsent.trim() };
    if (/\S$/.test(this.text)) this.characters.push({ character: " " });
    for (const each of this.characters) each.sentIn ??= entry;
    return entry;
  }

  /** Takes the entry out of the box, and gives where a caret at `caret` then stands. */
  accept(entry: Entry, caret: number) {
    const after = this.characters.slice(caret).filter(({ sentIn }) => sentIn !== entry).length;
    const left = this.characters.filter(({ sentIn }) => sentIn !== entry);
    const first = left.findIndex(({ character }) => character.trim());
    this.characters = first < 0 ? [] : left.slice(first);
    return Math.max(0, this.characters.length - after);
  }

  /** Leaves the entry in the box, to be corrected and sent again. */
  refuse(entry: Entry) {
    for (const each of this.characters) if (each.sentIn === entry) each.sentIn = undefined;
    if (!this.waiting && this.text.endsWith(`${entry.text} `)) this.characters.pop();
  }
}
