// The state of one view of the position editor, and what its clicks and keys mean.
import type { AnyModel } from "@anywidget/types";
import type { MapHandlers } from "../components/HexMap";
import { type Point, sideTowards } from "../geometry";
import { handleKey } from "../input/keyboard";
import { KernelLink } from "../protocol/link";
import type {
  DraftScene,
  EditorCommand,
  FormName,
  Palette,
  PaletteTool,
  Reply,
  ToolGroup,
} from "../protocol/scene";
import { EDGE_LAYER, type Traits } from "../protocol/scene";
import { BalanceTest } from "./balanceTest";
import { FormSession } from "./formSession";
import { Stroke } from "./stroke";

export const EDITOR_KEYS =
  "Arrows move the cursor, and Enter clicks. Shift and arrows: paint. Delete: erase. " +
  "T and Shift+T: next and previous tool. " +
  "R: rotate a ditch or hedge. Plus and minus: zoom. U or Ctrl+Z: undo. Y or Ctrl+Y: redo. " +
  "Esc: go back to Select.";

const ZOOM_STEP = 1.5;
// A map can be enlarged until about this much of its picture fills the frame.
const CLOSEST_VIEW = 400;

export class EditorSession implements MapHandlers {
  readonly link: KernelLink<EditorCommand>;
  readonly forms: FormSession;
  readonly test: BalanceTest;
  /** "Select", "Erase", or the note of one of the palette's tools. */
  private picked = "Select";
  /** The drag that is being made, and those that the kernel has yet to answer. */
  private stroke: Stroke | null = null;
  private isKeyStroke = false;
  private unanswered: Stroke[] = [];
  private zoomWanted = 1;
  /** Whether the keyboard, and not the pointer, last moved the cursor. */
  usesKeys = false;
  /** The side whose tools include the other side's kinds. */
  borrower: string | null = null;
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
    this.forms = new FormSession(this.link, redraw, (name) => this.pickToolOf(name));
    this.test = new BalanceTest(
      () => model.get("_draft")?.revision,
      (command, onReply) => this.request(command, onReply),
    );
  }

  get palette() {
    return this.model.get("_palette") as Palette;
  }

  get draft() {
    return this.model.get("_draft") as DraftScene;
  }

  private get tools() {
    return this.palette.groups.flatMap((group) => group.tools);
  }

  /** A tool can leave the palette, as when its kind is removed. */
  get tool(): PaletteTool | "Select" | "Erase" {
    if (this.picked === "Erase") return "Erase";
    return this.tools.find(({ note }) => note === this.picked) ?? "Select";
  }

  get paints() {
    const { tool } = this;
    return !this.moving && (typeof tool === "object" ? tool.paints : tool === "Erase");
  }

  get strokes() {
    const sent = this.link.busy ? this.unanswered : [];
    return this.stroke && this.stroke.hexes.size > 1 ? [...sent, this.stroke] : sent;
  }

  get maxZoom() {
    const { width, height } = this.palette.sheet;
    return Math.max(1, width / CLOSEST_VIEW, height / CLOSEST_VIEW);
  }

  get zoom() {
    return Math.min(this.zoomWanted, this.maxZoom);
  }

  zoomBy(steps: number) {
    this.zoomWanted = Math.max(1, this.zoom * ZOOM_STEP ** steps);
    this.redraw();
  }

  pick(tool: string) {
    this.picked = tool;
    this.set({ selected: null });
  }

  /** The other side's kinds are shown only for the `borrower`. */
  shownTools({ key, tools }: ToolGroup) {
    return tools.filter(({ borrowed }) => !borrowed || this.borrower === key);
  }

  private pickNext(step: number) {
    const shown = this.palette.groups.flatMap((group) => this.shownTools(group));
    const names = ["Select", "Erase", ...shown.map(({ note }) => note)];
    this.pick(names.at((names.indexOf(this.picked) + step) % names.length) ?? "Select");
  }

  private pickToolOf({ form, subject }: FormName) {
    // A side's form for a new unit is "chaos unit".
    const made = this.tools.find(
      ({ change, borrowed }) =>
        !borrowed && change?.subject === subject && form.endsWith(change.form),
    );
    if (made) this.pick(made.note);
  }

  spritesOf({ sprites }: PaletteTool) {
    return sprites[this.side % sprites.length] ?? [];
  }

  set(
    changes: Partial<
      Pick<EditorSession, "selected" | "moving" | "showsCode" | "seats" | "borrower">
    >,
  ) {
    Object.assign(this, { notice: "", moving: false }, changes);
    this.redraw();
  }

  point(hex: string | null, offset?: Point) {
    const aimed = typeof this.tool === "object" && this.tool.sprites.length > 1;
    const side = aimed && offset ? sideTowards(offset) : this.side;
    const painted = this.stroke?.hexes.size;
    this.usesKeys = hex !== null && !offset;
    if (this.usesKeys === this.isKeyStroke) this.stroke?.extend(hex, offset);
    if (hex === this.cursor && side === this.side && painted === this.stroke?.hexes.size) return;
    [this.cursor, this.side] = [hex, side];
    this.redraw();
  }

  startStroke(byKeys = false) {
    if (!this.paints || !this.cursor || this.stroke) return;
    this.stroke = new Stroke(this.palette.sheet, this.picked, this.cursor);
    this.isKeyStroke = byKeys;
  }

  /** Called when Shift is let go, or the focus moves and that could not be heard. */
  endKeyStroke() {
    if (this.isKeyStroke) this.endStroke(true);
  }

  /** A stroke that never left its first hex is a click. */
  endStroke(keep: boolean) {
    const { stroke } = this;
    if (!stroke) return;
    this.stroke = null;
    this.redraw();
    if (!keep || stroke.hexes.size < 2) return;
    const [{ tool }, hexes] = [stroke, [...stroke.hexes]];
    this.notice = "";
    this.unanswered.push(stroke);
    this.request(
      tool === "Erase" ? { type: "erase", hexes } : { type: "paint", tool, hexes },
      () => {
        this.unanswered = this.unanswered.filter((other) => other !== stroke);
      },
    );
  }

  canDrag(hex: string) {
    if (this.paints) return false;
    return this.draft.pieces.some((piece) => piece.hex === hex && piece.layer !== EDGE_LAYER);
  }

  startDrag(hex: string) {
    this.set({ selected: hex });
  }

  isDraggingFromTray() {
    return this.dragging;
  }

  click(hex: string, dragged?: string) {
    if (this.stroke && this.stroke.hexes.size > 1) return;
    const { tool, side } = this;
    const from = dragged ?? (this.moving ? this.selected : null);
    if (from) this.send({ type: "move", hex: from, to: hex });
    else if (tool === "Erase") this.send({ type: "erase", hexes: [hex] });
    else if (tool !== "Select") this.send({ type: "use", tool: tool.note, hex, side });
    this.set({ selected: hex });
  }

  key(event: KeyboardEvent) {
    const { cursor } = this;
    const click = () => cursor && this.click(cursor);
    const hex = cursor ?? this.selected;
    const erase = () => hex && this.send({ type: "erase", hexes: [hex] });
    const undo = () => this.send({ type: "undo" });
    const redo = () => this.send({ type: "redo" });
    const history = { u: undo, "ctrl+z": undo, y: redo, "ctrl+y": redo, "ctrl+shift+z": redo };
    const zoom = (steps: number) => () => this.zoomBy(steps);
    const zooming = { "+": zoom(1), "=": zoom(1), "-": zoom(-1) };
    const commands: Record<string, () => unknown> = {
      enter: click,
      " ": click,
      delete: erase,
      backspace: erase,
      r: () => {
        this.side = (this.side + 1) % 6;
        this.redraw();
      },
      t: () => this.pickNext(event.shiftKey ? -1 : 1),
      ...zooming,
      ...history,
      escape: () => this.escape(),
    };
    if ((this.showsCode || this.forms.name) && event.key !== "Escape") return;
    const isOnMap = (event.target as Element).matches(".bm-board");
    if (isOnMap && event.shiftKey && event.key.startsWith("Arrow")) this.startStroke(true);
    handleKey(event, {
      sheet: this.palette.sheet,
      cursor,
      home: this.selected,
      point: (hex) => this.point(hex),
      command: (key) => commands[key],
      repeatable: ["r", "t", "escape", ...Object.keys({ ...zooming, ...history })],
    });
  }

  private escape() {
    if (this.forms.name) this.forms.close();
    else if (this.showsCode) this.set({ showsCode: false });
    else if (this.stroke) this.endStroke(false);
    else this.pick("Select");
  }

  send(command: EditorCommand, done?: (reply: Reply) => void) {
    this.notice = "";
    this.request(command, (reply) => {
      if (reply.refusal ?? reply.error) this.showsCode = false;
      else done?.(reply);
    });
  }

  /** Shows any refusal. An earlier one stays, so that a running test does not wipe it. */
  private request(command: EditorCommand, onReply: (reply: Reply) => void) {
    this.link.send(command, (reply) => {
      this.notice = reply.refusal ?? reply.error ?? this.notice;
      onReply(reply);
      this.redraw();
    });
  }
}
