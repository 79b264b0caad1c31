// The Save and Open buttons, and their dialogs.
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../components/Button";
import { Modal } from "../components/Modal";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import type { Listing, StoredFile } from "../protocol/scene";
import { type FileManager, FilesContext, timeOf } from "./fileManager";
import { KernelNotice } from "./Notices";

export function FileButtons() {
  const files = useContext(FilesContext);
  return (
    files && (
      <>
        <Button title="Save to a file" onPress={() => files.show("save")}>
          Save
        </Button>
        <Button title="Open a saved file or a recovery copy" onPress={() => files.show("open")}>
          Open
        </Button>
      </>
    )
  );
}

export function FileDialog() {
  const files = useContext(FilesContext);
  if (!files?.dialog) return null;
  const { dialog, listing, refusal } = files;
  const label = dialog === "save" ? "Save" : "Open";
  const onKey = (event: KeyboardEvent) => {
    stopKeyPropagation(event);
    if (event.key === "Escape") files.show(null);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it keeps the dialog's keys from the board.
    <div class="bm-files" onKeyDown={onKey}>
      <Modal label={label}>
        <strong class="bm-heading">{label}</strong>
        {listing && dialog === "save" && <SaveForm files={files} listing={listing} />}
        {listing && dialog === "open" && <FileLists files={files} listing={listing} />}
        {refusal && (
          <p class="bm-file-warning" role="alert">
            {refusal}
          </p>
        )}
        <div class="bm-actions">
          <Button onPress={() => files.show(null)}>Close</Button>
        </div>
        <KernelNotice status={files.link.status} />
      </Modal>
    </div>
  );
}

function SaveForm({ files, listing }: { files: FileManager; listing: Listing }) {
  const [name, setName] = useState(listing.name);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.focus({ preventScroll: true });
    box.current?.setSelectionRange(0, listing.name.lastIndexOf("."));
  }, []);
  return (
    <>
      <div class="bm-actions">
        <input
          ref={box}
          class="bm-typed"
          aria-label="File name"
          value={name}
          onInput={(event) => {
            setName(event.currentTarget.value);
            files.clearMessages();
          }}
          // Only the button replaces a file, so that a second Enter cannot.
          onKeyDown={(event) => event.key === "Enter" && !files.exists && files.save(name)}
        />
        <Button className="bm-primary" onPress={() => files.save(name)}>
          {files.exists ? "Replace it" : "Save"}
        </Button>
      </div>
      <p role="status">
        {files.exists && `There is already a file called ${files.exists}.`}
        {files.saved && `Saved as ${files.saved}, in ${listing.place}.`}
        {!files.exists && !files.saved && `It will be saved in ${listing.place}.`}
      </p>
    </>
  );
}

function FileLists({ files, listing }: { files: FileManager; listing: Listing }) {
  const list = (heading: string, stored: StoredFile[], type: "open file" | "open copy") => (
    <section aria-label={heading}>
      <b>{heading}</b>
      <ul>
        {stored.map(({ key, title, when }) => (
          <li key={key}>
            <Button onPress={() => files.open(type, key)}>
              <span>{title}</span> <small>{timeOf(when)}</small>
            </Button>
          </li>
        ))}
      </ul>
      {!stored.length && <p class="bm-muted">There are none.</p>}
    </section>
  );
  return (
    <>
      {list(`Saved in ${listing.place}`, listing.saves, "open file")}
      {list("Recovery copies", listing.copies, "open copy")}
    </>
  );
}
