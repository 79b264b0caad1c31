// The state of one view of the position editor, and what its clicks and keys mean.
import type { AnyModel } from "@anywidget/types";
import type { MapHandlers } from "../components/HexMap";
import { type Point, sideTowards } from "../geometry";
import { handleKey } from "../input/keyboard";
import { KernelLink } from "../protocol/link";
import type { DraftScene, EditorCommand, Palette, PaletteTool } from "../protocol/scene";
import { EDGE_LAYER, type Traits } from "../protocol/scene";

export const EDITOR_KEYS =
  "Arrows move the cursor, and Enter clicks. Delete: erase. R: rotate a ditch or hedge. " +
  "U or Ctrl+Z: undo. Y or Ctrl+Y: redo. Esc: go back to Select.";

export class EditorSession implements MapHandlers {
  readonly link: KernelLink<EditorCommand>;
  tool: PaletteTool | "select" | "erase" = "select";
  /** The side of the hex that a ditch or hedge will be placed on. */
  side = 0;
  cursor: string | null = null;
  selected: string | null = null;
  /** Whether the next click moves the selected piece to the clicked hex. */
  moving = false;
  dragging = false;
  notice = "";
  showsCode = false;
  seats: Record<string, string> = { imperial: "human", chaos: "greedy" };

  constructor(
    private readonly model: AnyModel<Traits>,
    readonly redraw: () => void,
  ) {
    this.link = new KernelLink(model, redraw);
    this.link.listen("change:_draft", redraw);
  }

  get palette() {
    return this.model.get("_palette") as Palette;
  }

  get draft() {
    return this.model.get("_draft") as DraftScene;
  }

  spritesOf({ sprites }: PaletteTool) {
    return sprites[this.side % sprites.length] ?? [];
  }

  set(
    changes: Partial<Pick<EditorSession, "tool" | "selected" | "moving" | "showsCode" | "seats">>,
  ) {
    Object.assign(this, { notice: "", moving: false }, changes);
    this.redraw();
  }

  point(hex: string | null, offset?: Point) {
    const aimed = typeof this.tool === "object" && this.tool.sprites.length > 1;
    const side = aimed && offset ? sideTowards(offset) : this.side;
    if (hex === this.cursor && side === this.side) return;
    [this.cursor, this.side] = [hex, side];
    this.redraw();
  }

  canDrag(hex: string) {
    return this.draft.pieces.some((piece) => piece.hex === hex && piece.layer !== EDGE_LAYER);
  }

  startDrag(hex: string) {
    this.set({ selected: hex });
  }

  isDraggingFromTray() {
    return this.dragging;
  }

  click(hex: string, dragged?: string) {
    const { tool, side } = this;
    const from = dragged ?? (this.moving ? this.selected : null);
    if (from) this.send({ type: "move", hex: from, to: hex });
    else if (tool === "erase") this.send({ type: "erase", hex });
    else if (tool !== "select") this.send({ type: "use", tool: tool.note, hex, side });
    this.set({ selected: hex });
  }

  key(event: KeyboardEvent) {
    const { cursor } = this;
    const click = () => cursor && this.click(cursor);
    const hex = cursor ?? this.selected;
    const erase = () => hex && this.send({ type: "erase", hex });
    const undo = () => this.send({ type: "undo" });
    const redo = () => this.send({ type: "redo" });
    const history = { u: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
    const commands: Record<string, () => unknown> = {
      enter: click,
      " ": click,
      delete: erase,
      backspace: erase,
      r: () => {
        this.side = (this.side + 1) % 6;
        this.redraw();
      },
      ...history,
      escape: () => this.set(this.showsCode ? { showsCode: false } : { tool: "select" }),
    };
    if (this.showsCode && event.key !== "Escape") return;
    handleKey(event, {
      sheet: this.palette.sheet,
      cursor,
      home: this.selected,
      point: (hex) => this.point(hex),
      command: (key) => commands[key],
      repeatable: ["r", "escape", ...Object.keys(history)],
    });
  }

  send(command: EditorCommand, done?: (reply: { code?: string }) => void) {
    this.notice = "";
    this.link.send(command, (reply) => {
      this.notice = reply.refusal ?? reply.error ?? "";
      if (this.notice) this.showsCode = false;
      else done?.(reply);
      this.redraw();
    });
  }
}
