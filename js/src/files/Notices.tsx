// Notices about recovering earlier work, and about a slow or lost kernel.
import { useContext } from "preact/hooks";
import { Button } from "../components/Button";
import type { LinkStatus } from "../protocol/link";
import { FilesContext, timeOf } from "./fileManager";

export function FileNotices() {
  const files = useContext(FilesContext);
  if (!files) return null;
  const { offer, warning } = files.state;
  const refusal = files.dialog ? "" : files.refusal;
  return (
    <>
      {warning && (
        <p class="bm-file-notice bm-file-warning" role="alert">
          {warning}
        </p>
      )}
      {offer && (
        <div class="bm-offer-place">
          <section class="bm-file-notice bm-offer" aria-label="Earlier work">
            <p role="status">
              {offer.replaced ? "This replaced " : "You were working on "}
              <b>{offer.title}</b>
              {offer.when ? `, ${timeOf(offer.when)}.` : "."}
              {offer.replaced && !warning && " You can also find it under Open."} {refusal}
            </p>
            <Button className="bm-primary" onPress={() => files.answerOffer(true)}>
              {offer.replaced ? "Bring it back" : "Resume"}
            </Button>
            <Button label="Dismiss" title="Dismiss" onPress={() => files.answerOffer(false)}>
              ×
            </Button>
          </section>
        </div>
      )}
    </>
  );
}

export function KernelNotice({ status }: { status: LinkStatus }) {
  const kept = useContext(FilesContext)?.state.kept;
  if (status === "ready") return null;
  const advice = kept
    ? "Your work is kept: run the cell again to resume it."
    : "Run the cell again.";
  return (
    <p class="bm-link" role="alert">
      {status === "waiting" ? "Waiting for the kernel…" : `Disconnected from the kernel. ${advice}`}
    </p>
  );
}
