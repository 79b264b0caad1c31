// The editor's side panel: its tools, the selected piece, and the position's problems.

import { Button } from "../components/Button";
import { Token } from "../components/Drawing";
import { startTrayDrag } from "../input/trayDrag";
import type { FormLink, PaletteTool } from "../protocol/scene";
import { EDGE_LAYER, UNIT_LAYER } from "../protocol/scene";
import type { EditorSession } from "./editorSession";

/** A piece that is faint or small on the map may have a sprite just for its tool. */
function ToolIcon({ editor, tool }: { editor: EditorSession; tool: PaletteTool }) {
  const { sheet } = editor.palette;
  const isUnit = tool.note.startsWith("unit ");
  const own = `tool ${tool.note}`;
  const sprites = own in sheet.sprites ? [own] : editor.spritesOf(tool);
  return (
    <Token
      sheet={sheet}
      sprites={isUnit ? sprites : ["bare hex", ...sprites]}
      size={35}
      radius={isUnit ? 22 : 29}
      label={sheet.notes[tool.note]?.title ?? tool.note}
    />
  );
}

function FormButton({ editor, link, of }: { editor: EditorSession; link: FormLink; of: string }) {
  return (
    <Button
      className="bm-plain"
      label={`${of}: ${link.label}`}
      onPress={() => editor.forms.open(link)}
    >
      {link.label}
    </Button>
  );
}

export function Tools({ editor }: { editor: EditorSession }) {
  const { sheet, groups } = editor.palette;
  const { totals, modules } = editor.draft;
  return (
    <section class="bm-box bm-tools" aria-label="Tools">
      {groups.map((group) => (
        <fieldset key={group.key} class="bm-items">
          <legend class="bm-muted">
            <span>
              <b>{group.name}</b> {totals[group.key]}
            </span>
            {group.links.map((link) => (
              <FormButton key={link.form} editor={editor} link={link} of={group.name} />
            ))}
          </legend>
          {editor.shownTools(group).map((tool) => (
            <button
              key={tool.note}
              type="button"
              class="bm-item"
              title={sheet.notes[tool.note]?.title}
              aria-pressed={editor.tool === tool}
              onPointerDown={(event) => {
                startTrayDrag(event, editor);
                editor.pick(tool.note);
              }}
              onClick={({ detail, currentTarget }) => {
                editor.pick(tool.note);
                // Picked by a key. The map is many presses of Tab away.
                if (!detail)
                  currentTarget
                    .closest(".bm-root")
                    ?.querySelector<HTMLElement>(".bm-board")
                    ?.focus();
              }}
            >
              <ToolIcon editor={editor} tool={tool} />
            </button>
          ))}
          {group.tools.some(({ borrowed }) => borrowed) && (
            <Button
              className="bm-more"
              label={`${group.name}: the other army's kinds`}
              title="The other army's kinds"
              expanded={editor.borrower === group.key}
              onPress={() =>
                editor.set({ borrower: editor.borrower === group.key ? null : group.key })
              }
            >
              {editor.borrower === group.key ? "‹" : "›"}
            </Button>
          )}
        </fieldset>
      ))}
      <div class="bm-switches">
        {modules.map(({ key, name, on }) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={on}
              onChange={() => editor.send({ type: "module", name: key, on: !on })}
            />
            {name}
          </label>
        ))}
      </div>
    </section>
  );
}

function help({ tool, moving, palette }: EditorSession) {
  if (moving) return "Click the hex to move it to.";
  if (tool === "Select") return "Pick a piece above, then click the map. Drag a piece to move it.";
  if (tool === "Erase") return "Click a hex to remove its top piece, or drag over several.";
  const title = palette.sheet.notes[tool.note]?.title;
  if (tool.paints) return `${title}: click or drag on the map.`;
  return `${title}: click ${tool.sprites.length > 1 ? "near a side of a hex" : "the map"}.`;
}

export function Selection({ editor }: { editor: EditorSession }) {
  const { draft, selected: hex, notice } = editor;
  const { notes } = editor.palette.sheet;
  const here = draft.pieces.filter((piece) => piece.hex === hex && piece.layer !== EDGE_LAYER);
  const top = here.find((piece) => piece.layer === UNIT_LAYER) ?? here.at(-1);
  const unit = draft.units[hex ?? ""];
  const held = typeof editor.tool === "object" ? editor.tool : null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it.
    <section class="bm-box bm-selection" aria-label="Selection" tabIndex={0}>
      {notice || !hex || !top || editor.moving ? (
        <>
          <div class="bm-row">
            <p class={notice ? "bm-notice" : "bm-muted"} role="status">
              {notice || help(editor)}
            </p>
            {held?.change && !notice && (
              <FormButton editor={editor} link={held.change} of={notes[held.note]?.title ?? ""} />
            )}
          </div>
          {held && !notice && <p class="bm-muted">{notes[held.note]?.text}</p>}
        </>
      ) : (
        <>
          <div class="bm-row">
            <b>
              {notes[top.note ?? ""]?.title} on {hex}
            </b>
            <div class="bm-actions">
              <Button onPress={() => editor.set({ moving: true })}>Move</Button>
              <Button onPress={() => editor.send({ type: "erase", hexes: [hex] })}>Remove</Button>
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
                    editor.send({ type: "adjust", hex, wounds: Number(currentTarget.value) })
                  }
                >
                  {Array.from({ length: unit.maxWounds + 1 }, (_, wounds) => (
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
                  onChange={() => editor.send({ type: "adjust", hex, elite: !unit.elite })}
                />
                Elite
              </label>
            </div>
          ) : (
            <p class="bm-muted">{help(editor)}</p>
          )}
        </>
      )}
    </section>
  );
}

export function Faults({ editor }: { editor: EditorSession }) {
  const { faults } = editor.draft;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it.
    <section class="bm-box bm-faults" aria-label="Problems" aria-live="polite" tabIndex={0}>
      {faults.map(({ text }) => (
        <p key={text} class="bm-notice">
          {text}
        </p>
      ))}
      {!faults.length && <p class="bm-muted">No problems. It is ready to play.</p>}
    </section>
  );
}
