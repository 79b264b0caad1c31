// The position editor: a board on which pieces are placed freely.
import { Button } from "../components/Button";
import { CodePage } from "../components/CodePage";
import { HexMap } from "../components/HexMap";
import { Ghost, Outline, Pill, Zones } from "../components/Marks";
import { FileButtons, FileDialog } from "../files/Dialogs";
import { useIsFileDialogOpen } from "../files/fileManager";
import { FileNotices, KernelNotice } from "../files/Notices";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import { playerName, sideName } from "../text";
import { BalanceBox } from "./BalanceBox";
import { EDITOR_KEYS, type EditorSession } from "./editorSession";
import { FormDialog } from "./FormDialog";
import { Faults, Selection, Tools } from "./Panel";
import { Viewport } from "./Viewport";

function Toolbar({ editor }: { editor: EditorSession }) {
  const { draft, seats, palette, test } = editor;
  return (
    <div class="bm-toolbar">
      {["Select", "Erase"].map((tool) => (
        <Button key={tool} pressed={editor.tool === tool} onPress={() => editor.pick(tool)}>
          {tool}
        </Button>
      ))}
      <Button
        className="bm-zoom"
        label="Zoom out"
        repeats
        disabled={editor.zoom === 1}
        onPress={() => editor.zoomBy(-1)}
      >
        −
      </Button>
      <Button
        className="bm-zoom"
        label="Zoom in"
        repeats
        disabled={editor.zoom === editor.maxZoom}
        onPress={() => editor.zoomBy(1)}
      >
        +
      </Button>
      <Button disabled={!draft.canUndo} onPress={() => editor.send({ type: "undo" })}>
        Undo
      </Button>
      <Button disabled={!draft.canRedo} onPress={() => editor.send({ type: "redo" })}>
        Redo
      </Button>
      <Button
        className="bm-aside"
        title="Its name, briefing, turn limit and more"
        onPress={() => editor.forms.open({ form: "details", subject: "" })}
      >
        Scenario…
      </Button>
      <Button title="This position as Python" onPress={() => editor.set({ showsCode: true })}>
        Code
      </Button>
      <FileButtons />
      <div class="bm-start">
        <div class="bm-players">
          {Object.entries(seats).map(([side, seat]) => (
            <label key={side} data-side={side} title={`Who plays ${sideName(palette.sheet, side)}`}>
              <span class="bm-army" aria-hidden="true">
                {[...sideName(palette.sheet, side)][0]}
              </span>
              <select
                class="bm-select"
                aria-label={`${sideName(palette.sheet, side)} player`}
                value={seat}
                onChange={(event) =>
                  editor.set({ seats: { ...seats, [side]: event.currentTarget.value } })
                }
              >
                {palette.players.map((name) => (
                  <option key={name} value={name}>
                    {playerName(name)}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
        <Button
          className="bm-test"
          title="Let bots play the position many times, to see how fair it is"
          onPress={() => {
            if (test.running) test.stop();
            else test.start();
            editor.set({});
          }}
        >
          {test.running ? "Stop" : "Test"}
        </Button>
        <Button className="bm-primary" onPress={() => editor.send({ type: "play", seats })}>
          Play
        </Button>
      </div>
    </div>
  );
}

function Marks({ editor }: { editor: EditorSession }) {
  const { cursor, tool, draft, moving, palette } = editor;
  const { sheet } = palette;
  const faulty = new Set(draft.faults.flatMap(({ hexes }) => hexes));
  return (
    <g>
      {[...faulty].map((hex) => (
        <Outline key={hex} sheet={sheet} hex={hex} mark="fault" />
      ))}
      {editor.strokes.flatMap(({ hexes }, index) =>
        [...hexes].map((hex) => (
          <Outline key={`${index} ${hex}`} sheet={sheet} hex={hex} mark="stroke" />
        )),
      )}
      {cursor && typeof tool === "object" && !moving && (
        <Ghost sheet={sheet} hex={cursor} sprites={editor.spritesOf(tool)} />
      )}
      {cursor && (
        <Outline sheet={sheet} hex={cursor} mark="cursor">
          <Pill text={cursor} y={-24} />
        </Outline>
      )}
    </g>
  );
}

export function Editor({ editor, dark }: { editor: EditorSession; dark: boolean }) {
  const { draft, link, selected, cursor, forms, test } = editor;
  const { sheet } = editor.palette;
  const zones = Object.keys(draft.zones).filter((side) =>
    draft.zones[side]?.includes(cursor ?? ""),
  );
  const here = [
    ...draft.pieces.filter((piece) => piece.hex === cursor).map(({ note }) => note),
    ...zones.map((side) => `zone ${side}`),
    sheet.hexes[cursor ?? ""]?.[2],
  ];
  return (
    <section
      class={dark ? "bm-root bm-editor bm-dark" : "bm-root bm-editor"}
      style={{ "--bm-aspect": sheet.width / sheet.height }}
      aria-label={`Editor: ${draft.name}`}
      tabIndex={-1}
      data-revision={`draft ${draft.revision}`}
      data-playing={false}
      data-link={link.status}
      onKeyDown={(event) => {
        stopKeyPropagation(event);
        editor.key(event);
      }}
      onKeyUp={(event) => event.key === "Shift" && editor.endKeyStroke()}
      onFocusOut={() => editor.endKeyStroke()}
    >
      <div
        class="bm-layout"
        inert={useIsFileDialogOpen() || editor.showsCode || forms.name !== null}
      >
        <div class="bm-field">
          <Viewport editor={editor}>
            <HexMap
              sheet={sheet}
              pieces={draft.pieces}
              motion={{ pace: 0, waiting: false }}
              handlers={editor}
              label={`The map. ${EDITOR_KEYS}`}
              clickable={editor.tool !== "Select" || editor.canDrag(cursor ?? "")}
              under={
                <g>
                  <Zones sheet={sheet} zones={draft.zones} />
                  {selected && <Outline sheet={sheet} hex={selected} mark="picked" />}
                </g>
              }
              over={<Marks editor={editor} />}
            />
          </Viewport>
          <KernelNotice status={link.status} />
        </div>
        <div class="bm-panel">
          <Tools editor={editor} />
          <Selection editor={editor} />
          <FileNotices />
          {test.running || test.result ? <BalanceBox test={test} /> : <Faults editor={editor} />}
        </div>
        <Toolbar editor={editor} />
      </div>
      <FileDialog />
      {forms.name && <FormDialog forms={forms} status={link.status} />}
      {editor.showsCode && (
        <CodePage
          request={(_, done) => editor.send({ type: "code" }, done)}
          close={() => editor.set({ showsCode: false })}
        />
      )}
      <p class="bm-sr-only" aria-live="polite">
        {cursor && `${cursor}: ${here.map((note = "") => sheet.notes[note]?.title).join(", ")}`}
      </p>
    </section>
  );
}
