// Draws any of the editor's forms. Python says which fields it has, and checks what is typed.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/Button";
import { KernelNotice } from "../files/Notices";
import type { LinkStatus } from "../protocol/link";
import type { FormField, FormScene } from "../protocol/scene";
import type { FormSession } from "./formSession";

interface FieldProps {
  forms: FormSession;
  field: FormField;
  label?: string;
}

function Control({ forms, field, label }: FieldProps) {
  const value = forms.typed[field.key] ?? field.value;
  const shared = {
    "aria-label": label ?? field.label,
    "aria-invalid": forms.faults.some((fault) => fault.field === field.key),
    onInput: ({ target }: Event) => {
      const { value, checked } = target as HTMLInputElement;
      forms.type(field.key, field.control === "flag" && !checked ? "" : value);
    },
  };
  switch (field.control) {
    case "flag":
      return <input type="checkbox" checked={Boolean(value)} {...shared} />;
    case "lines":
      return <textarea class="bm-typed" value={value} placeholder={field.blank} {...shared} />;
    case "choice":
      return (
        <select class="bm-select" value={value} {...shared}>
          {field.choices.map(([key, text]) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
        </select>
      );
    default:
      // Not type="number", which would drop what is not a number before Python could say why.
      return <input class="bm-typed" value={value} placeholder={field.blank} {...shared} />;
  }
}

function Groups({ forms, scene }: { forms: FormSession; scene: FormScene }) {
  return (
    <>
      {scene.groups.map(({ title, fields }) => (
        <fieldset key={title} class="bm-fields">
          <legend>{title}</legend>
          {fields.map((field) => (
            // biome-ignore lint/a11y/noLabelWithoutControl: `Control` is one.
            <label key={field.key} data-control={field.control}>
              <span>{field.label}</span>
              <Control forms={forms} field={field} />
            </label>
          ))}
        </fieldset>
      ))}
    </>
  );
}

function Table({ forms, scene }: { forms: FormSession; scene: FormScene }) {
  return (
    <table class="bm-field-table">
      <thead>
        <tr>
          <td />
          {scene.groups[0]?.fields.map(({ key, label }) => (
            <th key={key} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {scene.groups.map(({ title, fields }) => (
          <tr key={title}>
            <th scope="row">{title}</th>
            {fields.map((field) => (
              <td key={field.key}>
                <Control forms={forms} field={field} label={`${title}, ${field.label}`} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function placeOf(scene: FormScene | null, key: string) {
  for (const { title, fields } of scene?.groups ?? []) {
    const label = fields.find((field) => field.key === key)?.label;
    if (label) return scene?.isTable ? `${title}, ${label}: ` : `${label}: `;
  }
  return "";
}

export function FormDialog({ forms, status }: { forms: FormSession; status: LinkStatus }) {
  const { scene, faults, waiting } = forms;
  const dialog = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => dialog.current?.querySelector<HTMLElement>(selector)?.focus();
  useLayoutEffect(() => {
    const opener = (dialog.current?.getRootNode() as Document | undefined)?.activeElement;
    dialog.current?.focus({ preventScroll: true });
    // Once the page behind is no longer inert.
    return () => queueMicrotask(() => (opener as HTMLElement)?.focus({ preventScroll: true }));
  }, []);
  useLayoutEffect(() => focus("input, select"), [scene === null]);
  useLayoutEffect(() => focus("[aria-invalid=true]"), [faults]);
  const hasTyped = Object.keys(forms.typed).length > 0;
  const Fields = scene?.isTable ? Table : Groups;

  return (
    <div
      ref={dialog}
      class="bm-cover bm-page-dialog bm-form-dialog"
      role="dialog"
      aria-label={scene?.title ?? "Form"}
      tabIndex={-1}
      data-home
      onKeyDown={(event) => {
        const isInBox = (event.target as Element).matches("input");
        if (event.key === "Enter" && isInBox && !event.isComposing && !event.repeat) forms.apply();
      }}
    >
      <strong class="bm-heading">{scene?.title ?? "Opening the form…"}</strong>
      <div class="bm-form-body">
        <p class="bm-muted">{scene?.note}</p>
        {scene && <Fields forms={forms} scene={scene} />}
      </div>
      {faults.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it can scroll, so a keyboard must reach it.
        <p class="bm-notice" role="alert" tabIndex={0}>
          {faults.map(({ field, text }) => placeOf(scene, field) + text).join("\n")}
        </p>
      )}
      <div class="bm-actions">
        <Button className="bm-primary" disabled={!scene || waiting} onPress={() => forms.apply()}>
          Apply
        </Button>
        <Button title="What you have typed is kept" onPress={() => forms.close()}>
          Close
        </Button>
        {hasTyped && (
          <>
            <Button onPress={() => forms.discard()}>Discard changes</Button>
            <span class="bm-muted bm-copied">Not applied yet.</span>
          </>
        )}
        {scene?.removal && (
          <Button className="bm-aside" disabled={waiting} onPress={() => forms.remove()}>
            {scene.removal}
          </Button>
        )}
      </div>
      <KernelNotice status={status} />
    </div>
  );
}
