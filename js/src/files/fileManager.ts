// The state of Save and Open in one view, and of the kernel's offer to resume earlier work.
import type { AnyModel } from "@anywidget/types";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { KernelLink } from "../protocol/link";
import type { FileCommand, FileStatus, Listing, Reply } from "../protocol/scene";

const STORAGE_KEY = "bm-widget browser key";

export class FileManager {
  readonly link: KernelLink<FileCommand>;
  dialog: "save" | "open" | null = null;
  listing: Listing | null = null;
  /** The file that the last Save would have replaced. Saving again does replace it. */
  exists = "";
  saved = "";
  refusal = "";

  constructor(
    private readonly model: AnyModel,
    private readonly redraw: () => void,
  ) {
    this.link = new KernelLink(model, redraw);
    this.link.listen("change:_files", redraw);
    this.link.sendWithoutReply({ type: "hello", key: browserKey() });
  }

  get state(): FileStatus {
    return this.model.get("_files");
  }

  show(dialog: FileManager["dialog"]) {
    this.dialog = dialog;
    this.listing = null;
    this.clearMessages();
    if (dialog) {
      this.send({ type: "list files" }, ({ files }) => {
        this.listing = files ?? null;
      });
    }
  }

  save(name: string) {
    this.send({ type: "save file", name, replace: this.exists }, ({ exists, saved }) => {
      [this.exists, this.saved] = [exists ?? "", saved ?? ""];
    });
  }

  open(type: "open file" | "open copy", name: string) {
    this.send({ type, name }, () => this.show(null));
  }

  answerOffer(accepted: boolean) {
    this.send({ type: accepted ? "accept offer" : "decline offer" });
  }

  clearMessages() {
    this.exists = this.saved = this.refusal = "";
    this.redraw();
  }

  private send(command: FileCommand, done?: (reply: Reply) => void) {
    if (this.link.busy && command.type !== "list files") return;
    this.clearMessages();
    this.link.send(command, (reply) => {
      this.refusal = reply.refusal ?? reply.error ?? "";
      if (!this.refusal) done?.(reply);
      this.redraw();
    });
  }
}

/** Null in a replay, which has no kernel. */
export const FilesContext = createContext<FileManager | null>(null);

/** Whether the Save or Open dialog covers the widget. */
export const useIsFileDialogOpen = () => Boolean(useContext(FilesContext)?.dialog);

/**
 * A random key stored in this browser. When several people share a server, it keeps their work
 * apart.
 */
function browserKey() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const key = localStorage.getItem(STORAGE_KEY) ?? fresh;
    localStorage.setItem(STORAGE_KEY, key);
    return key;
  } catch {
    return fresh; // A sandboxed frame has no storage.
  }
}

export function timeOf(seconds: number) {
  const date = new Date(seconds * 1000);
  const time = date.toLocaleTimeString([], { timeStyle: "short" });
  if (date.toDateString() === new Date().toDateString()) return `today at ${time}`;
  return `${date.toLocaleDateString([], { dateStyle: "medium" })} at ${time}`;
}
