// The form that is open, and what has been typed in each form. Text is kept, even if its form is
// closed, until the kernel has accepted it.
import type { KernelLink } from "../protocol/link";
import type { EditorCommand, FormFault, FormName, FormScene, Reply } from "../protocol/scene";

type Typed = Record<string, string>;

const keyOf = ({ form, subject }: FormName) => `${form}: ${subject}`;

export class FormSession {
  name: FormName | null = null;
  /** Null until the kernel has sent it. */
  scene: FormScene | null = null;
  faults: FormFault[] = [];
  private readonly unsaved = new Map<string, Typed>();
  private asking = false;

  constructor(
    private readonly link: KernelLink<EditorCommand>,
    private readonly redraw: () => void,
    /** Called with the form as it stands after a change has been accepted. */
    private readonly applied: (name: FormName) => void,
  ) {}

  get typed(): Typed {
    return (this.name && this.unsaved.get(keyOf(this.name))) ?? {};
  }

  /** A lost link never replies, so it is not waited for. */
  get waiting() {
    return this.asking && this.link.busy;
  }

  open({ form, subject }: FormName) {
    const name = { form, subject };
    Object.assign(this, { name, scene: null, faults: [] });
    this.link.send({ type: "form", ...name }, (reply) => {
      if (this.name !== name) return;
      this.scene = reply.form ?? null;
      this.faults = reply.form ? [] : faultsOf(reply);
      this.redraw();
    });
    this.redraw();
  }

  close() {
    this.name = null;
    this.redraw();
  }

  type(key: string, text: string) {
    if (this.name) this.unsaved.set(keyOf(this.name), { ...this.typed, [key]: text });
    this.redraw();
  }

  discard() {
    if (this.name) this.unsaved.delete(keyOf(this.name));
    this.faults = [];
    this.redraw();
  }

  apply() {
    const { name, typed: sent } = this;
    if (!name) return;
    this.ask({ type: "apply", ...name, values: sent }, ({ form: scene }) => {
      if (!scene) return false;
      // What was typed while the kernel was busy stays, in the form of the subject as now named.
      const later = Object.entries(this.unsaved.get(keyOf(name)) ?? {}).filter(
        ([key, text]) => text !== sent[key],
      );
      const renamed = { ...name, subject: scene.subject };
      this.unsaved.delete(keyOf(name));
      this.unsaved.set(keyOf(renamed), Object.fromEntries(later));
      if (this.isOpen(name)) Object.assign(this, { name: later.length ? renamed : null, scene });
      this.applied(renamed);
      return true;
    });
  }

  remove() {
    const { name } = this;
    if (!name) return;
    this.ask({ type: "remove", ...name }, ({ accepted = false }) => {
      if (accepted && this.isOpen(name)) this.name = null;
      return accepted;
    });
  }

  private isOpen(name: FormName) {
    return this.name !== null && keyOf(this.name) === keyOf(name);
  }

  /** `accept` returns whether the reply was an acceptance. */
  private ask(command: EditorCommand & FormName, accept: (reply: Reply) => boolean) {
    if (this.waiting) return;
    const { scene } = this;
    this.asking = true;
    this.faults = [];
    this.link.send(command, (reply) => {
      this.asking = false;
      if (!accept(reply)) {
        // A refusal must be seen, even if its form was closed in the meantime.
        const { form, subject } = command;
        if (!this.name) Object.assign(this, { name: { form, subject }, scene });
        if (this.isOpen(command)) this.faults = faultsOf(reply);
      }
      this.redraw();
    });
    this.redraw();
  }
}

function faultsOf({ faults, refusal, error }: Reply): FormFault[] {
  return (
    faults ?? [{ field: "", text: refusal ?? error ?? "The kernel did not reply. Try again." }]
  );
}
