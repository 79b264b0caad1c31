// The board with the rules off.
import { Button } from "../components/Button";
import { Code } from "../components/Code";
import { Field } from "../components/Field";
import { Ghost, Outline, Pill, Zones } from "../components/Overlays";
import { FileButtons, FileDialog } from "../files/Dialogs";
import { useIsCovered } from "../files/files";
import { FileNotices, KernelNotice } from "../files/Notices";
import { keepFromNotebook } from "../mount";
import { capital, playerName } from "../protocol/scene";
import { EDITOR_KEYS, type Editing } from "./draft";
import { Faults, Selection, Tools } from "./Panel";

function Toolbar({ editing }: { editing: Editing }) {
  const { draft, seats, palette } = editing;
  return (
    <div class="bm-toolbar">
      <Button off={!draft.canUndo} onPress={() => editing.send({ type: "undo" })}>
        Undo
      </Button>
      <Button off={!draft.canRedo} onPress={() => editing.send({ type: "redo" })}>
        Redo
      </Button>
      <Button title="This position as Python" onPress={() => editing.set({ showsCode: true })}>
        Code
      </Button>
      <FileButtons />
      <div class="bm-players bm-aside">
        {Object.entries(seats).map(([side, seat]) => (
          <label key={side} data-side={side} title={`Who plays ${capital(side)}`}>
            <span class="bm-army" aria-hidden="true">
              {capital(side)[0]}
            </span>
            <select
              class="bm-select"
              aria-label={`${capital(side)} player`}
              value={seat}
              onChange={(event) =>
                editing.set({ seats: { ...seats, [side]: event.currentTarget.value } })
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
      <Button look="bm-primary" onPress={() => editing.send({ type: "play", seats })}>
        Play
      </Button>
    </div>
  );
}

function Marks({ editing }: { editing: Editing }) {
  const { cursor, tool, draft, moving, palette } = editing;
  const { sheet } = palette;
  const faulty = new Set(draft.faults.flatMap(({ hexes }) => hexes));
  return (
    <g>
      {[...faulty].map((hex) => (
        <Outline key={hex} sheet={sheet} hex={hex} mark="fault" />
      ))}
      {cursor && typeof tool === "object" && !moving && (
        <Ghost sheet={sheet} hex={cursor} sprites={editing.lookOf(tool)} />
      )}
      {cursor && (
        <Outline sheet={sheet} hex={cursor} mark="cursor">
          <Pill text={cursor} y={-24} />
        </Outline>
      )}
    </g>
  );
}

export function Editor({ editing, dark }: { editing: Editing; dark: boolean }) {
  const { draft, link, selected, cursor } = editing;
  const { sheet } = editing.palette;
  const here = draft.pieces.filter((piece) => piece.hex === cursor);
  return (
    <section
      class={dark ? "bm-root bm-editor bm-dark" : "bm-root bm-editor"}
      style={{ "--bm-aspect": sheet.width / sheet.height }}
      aria-label={`Editor: ${sheet.name}`}
      tabIndex={-1}
      data-revision={`draft ${draft.revision}`}
      data-playing={false}
      data-link={link.status}
      onKeyDown={(event) => {
        keepFromNotebook(event);
        editing.key(event);
      }}
    >
      <div class="bm-layout" inert={useIsCovered() || editing.showsCode}>
        <div class="bm-field">
          <Field
            sheet={sheet}
            pieces={draft.pieces}
            motion={{ pace: 0, waiting: false }}
            handling={editing}
            label={`The map. ${EDITOR_KEYS}`}
            clickable={editing.tool !== "select" || editing.canDrag(cursor ?? "")}
            under={
              <g>
                <Zones sheet={sheet} zones={draft.zones} />
                {selected && <Outline sheet={sheet} hex={selected} mark="picked" />}
              </g>
            }
            over={<Marks editing={editing} />}
          />
          <KernelNotice status={link.status} />
        </div>
        <div class="bm-panel">
          <Tools editing={editing} />
          <Selection editing={editing} />
          <FileNotices />
          <Faults editing={editing} />
        </div>
        <Toolbar editing={editing} />
      </div>
      <FileDialog />
      {editing.showsCode && (
        <Code
          request={(_, done) => editing.send({ type: "code" }, done)}
          close={() => editing.set({ showsCode: false })}
        />
      )}
      <p class="bm-spoken" aria-live="polite">
        {cursor && `${cursor}: ${here.map(({ note = "" }) => sheet.notes[note]?.title).join(", ")}`}
      </p>
    </section>
  );
}
