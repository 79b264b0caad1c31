// Beside the editor's map: its tools, the piece that is picked, and the faults.

import { Button } from "../components/Button";
import { Token } from "../components/Drawing";
import { carryFromTray } from "../input/clicks";
import { EDGE_LAYER, UNIT_LAYER } from "../protocol/scene";
import type { Editing, Tool } from "./draft";

/** A piece that is faint or small on the map may have a sprite just for its tool. */
function Face({ editing, tool }: { editing: Editing; tool: Tool }) {
  const { sheet } = editing.palette;
  const isUnit = tool.note.startsWith("unit ");
  const own = `tool ${tool.note}`;
  const look = own in sheet.sprites ? [own] : editing.lookOf(tool);
  return (
    <Token
      sheet={sheet}
      sprites={isUnit ? look : ["bare hex", ...look]}
      size={35}
      reach={isUnit ? 22 : 29}
      label={sheet.notes[tool.note]?.title ?? tool.note}
    />
  );
}

export function Tools({ editing }: { editing: Editing }) {
  const { sheet, groups } = editing.palette;
  const { totals, modules } = editing.draft;
  return (
    <section class="bm-box bm-tools" aria-label="Tools">
      <div class="bm-actions">
        <Button pressed={editing.tool === "select"} onPress={() => editing.set({ tool: "select" })}>
          Select
        </Button>
        <Button pressed={editing.tool === "erase"} onPress={() => editing.set({ tool: "erase" })}>
          Erase
        </Button>
      </div>
      {groups.map(({ name, tools }) => (
        <fieldset key={name} class="bm-items">
          <legend class="bm-muted">
            <b>{name}</b> {totals[name.toLowerCase()]}
          </legend>
          {tools.map((tool) => (
            <button
              key={tool.note}
              type="button"
              class="bm-item"
              title={sheet.notes[tool.note]?.title}
              aria-pressed={editing.tool === tool}
              onPointerDown={(event) => {
                carryFromTray(event, editing);
                editing.set({ tool });
              }}
              onClick={() => editing.set({ tool, selected: null })}
            >
              <Face editing={editing} tool={tool} />
            </button>
          ))}
        </fieldset>
      ))}
      <div class="bm-switches">
        {modules.map(({ key, name, on }) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={on}
              onChange={() => editing.send({ type: "module", name: key, on: !on })}
            />
            {name}
          </label>
        ))}
      </div>
    </section>
  );
}

function help({ tool, moving, palette }: Editing) {
  if (moving) return "Click the hex to move it to.";
  if (tool === "select") return "Pick a piece above, and click the map. Drag what is on the map.";
  if (tool === "erase") return "Click a hex to take off its top piece.";
  const where = tool.looks.length > 1 ? "near a side of a hex" : "the map";
  return `${palette.sheet.notes[tool.note]?.title}: click ${where} to put one there.`;
}

export function Selection({ editing }: { editing: Editing }) {
  const { draft, selected: hex, notice } = editing;
  const { notes } = editing.palette.sheet;
  const here = draft.pieces.filter((piece) => piece.hex === hex && piece.layer !== EDGE_LAYER);
  const top = here.find((piece) => piece.layer === UNIT_LAYER) ?? here.at(-1);
  const unit = draft.units[hex ?? ""];
  return (
    <section class="bm-box bm-selection" aria-label="Selection">
      {notice || !hex || !top || editing.moving ? (
        <p class={notice ? "bm-notice" : "bm-muted"} role="status">
          {notice || help(editing)}
        </p>
      ) : (
        <>
          <div class="bm-row">
            <b>
              {notes[top.note ?? ""]?.title} on {hex}
            </b>
            <div class="bm-actions">
              <Button onPress={() => editing.set({ moving: true })}>Move</Button>
              <Button onPress={() => editing.send({ type: "erase", hex })}>Remove</Button>
            </div>
          </div>
          {unit ? (
            <div class="bm-switches">
              <label>
                Wounds
                <select
                  class="bm-select"
                  value={unit.wounds}
                  onChange={({ currentTarget }) =>
                    editing.send({ type: "adjust", hex, wounds: Number(currentTarget.value) })
                  }
                >
                  {Array.from({ length: unit.most + 1 }, (_, wounds) => (
                    <option key={wounds} value={wounds}>
                      {wounds}
                    </option>
                  ))}
                </select>
              </label>
              <label>
                <input
                  type="checkbox"
                  checked={unit.elite}
                  onChange={() => editing.send({ type: "adjust", hex, elite: !unit.elite })}
                />
                Elite
              </label>
            </div>
          ) : (
            <p class="bm-muted">{help(editing)}</p>
          )}
        </>
      )}
    </section>
  );
}

export function Faults({ editing }: { editing: Editing }) {
  const { faults } = editing.draft;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it.
    <section class="bm-box bm-faults" aria-label="Faults" aria-live="polite" tabIndex={0}>
      {faults.map(({ text }) => (
        <p key={text} class="bm-notice">
          {text}
        </p>
      ))}
      {!faults.length && <p class="bm-muted">No faults. It is ready to play.</p>}
    </section>
  );
}
