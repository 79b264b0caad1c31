// Tracks which characters of a text box have been sent to the kernel, so that none is sent twice or
// lost.

/** The text that one press of Enter sent. */
export interface Submission {
  text: string;
}

export class TrackedText {
  private characters: { character: string; sentIn?: Submission }[] = [];

  get text() {
    return this.characters.map(({ character }) => character).join("");
  }

  get waiting() {
    return this.characters.some(({ sentIn }) => sentIn);
  }

  get unsent() {
    return this.characters.map(({ character, sentIn }) => (sentIn ? "" : character)).join("");
  }

  /** Records an edit. `text` is the box's new content, in which `start` to `end` was just typed. */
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
  send(): Submission {
    const submission = { text: this.unsent.trim() };
    if (/\S$/.test(this.text)) this.characters.push({ character: " " });
    for (const each of this.characters) each.sentIn ??= submission;
    return submission;
  }

  /** Removes the submission's text, and returns the new position of a caret that was at `caret`. */
  accept(submission: Submission, caret: number) {
    const after = this.characters.slice(caret).filter(({ sentIn }) => sentIn !== submission).length;
    const left = this.characters.filter(({ sentIn }) => sentIn !== submission);
    const first = left.findIndex(({ character }) => character.trim());
    this.characters = first < 0 ? [] : left.slice(first);
    return Math.max(0, this.characters.length - after);
  }

  /** Leaves the submission in the box, to be corrected and sent again. */
  refuse(submission: Submission) {
    for (const each of this.characters) if (each.sentIn === submission) each.sentIn = undefined;
    if (!this.waiting && this.text.endsWith(`${submission.text} `)) this.characters.pop();
  }
}
