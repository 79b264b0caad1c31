// Imitates a widget's model, for a page that has no notebook.
type Listener = (message?: unknown) => void;

export class LocalModel<Traits> {
  private readonly listeners = new Map<string, Set<Listener>>();

  constructor(protected readonly traits: Traits) {}

  get<Name extends keyof Traits>(name: Name) {
    return this.traits[name];
  }

  set<Name extends keyof Traits & string>(name: Name, value: Traits[Name]) {
    this.traits[name] = value;
    this.emit(`change:${name}`);
  }

  save_changes() {}

  on(event: string, listener: Listener) {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener) {
    this.listeners.get(event)?.delete(listener);
  }

  protected emit(event: string, message?: unknown) {
    for (const listener of this.listeners.get(event) ?? []) listener(message);
  }
}
