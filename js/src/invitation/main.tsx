// The entry point of a link's display, on the host's screen.
import type { RenderProps } from "@anywidget/types";
import { useState } from "preact/hooks";
import { Button } from "../components/Button";
import { stopKeyPropagation } from "../input/notebookShortcuts";
import { mount } from "../mount";
import { KernelLink } from "../protocol/link";
import type { InvitationCommand, LinkAddress, LinkStatus } from "../protocol/scene";

interface InvitationProps {
  status: LinkStatus;
  /** Null until the kernel has sent it. It is kept out of the model, which a notebook may save. */
  address: LinkAddress | null;
  kernel: KernelLink<InvitationCommand>;
}

function Invitation({ status, address, kernel }: InvitationProps) {
  const [withdrawing, setWithdrawing] = useState(false);
  const [isLarge, setLarge] = useState(false);
  const [copied, setCopied] = useState(false);
  if (status.closed) return <p>{status.title}. It has been withdrawn.</p>;
  if (!address || kernel.status === "lost")
    return (
      <p>
        {status.title}.{" "}
        {kernel.status === "lost" ? "Run the cell again to open it." : "Waiting for the kernel…"}
      </p>
    );
  const { connected, warning } = status;
  return (
    <>
      <img src={address.qr} alt="The link as a QR code" data-large={isLarge} />
      <div>
        <strong>{status.title}</strong>
        <a href={address.url} target="_blank" rel="noreferrer">
          {address.url}
        </a>
        <p>{status.reach}</p>
        <p role="status">
          <b>{connected.length ? `${connected.length} connected:` : "Nobody is connected."}</b>{" "}
          {connected.join(", ")}
        </p>
        {warning && <p class="bm-notice">{warning}</p>}
        <div class="bm-actions">
          {navigator.clipboard && (
            <Button
              onPress={() => navigator.clipboard.writeText(address.url).then(() => setCopied(true))}
            >
              {copied ? "Copied" : "Copy the link"}
            </Button>
          )}
          <Button pressed={isLarge} onPress={() => setLarge(!isLarge)}>
            Large code
          </Button>
          <Button
            onPress={() => (withdrawing ? kernel.send({ type: "withdraw" }) : setWithdrawing(true))}
          >
            {withdrawing ? "Yes, withdraw it for good" : "Withdraw"}
          </Button>
        </div>
      </div>
    </>
  );
}

export default {
  render: ({ model, el }: RenderProps<{ _status: LinkStatus }>) =>
    mount(el, ".bm-invitation", (redraw) => {
      const kernel = new KernelLink<InvitationCommand>(model, redraw);
      let address: LinkAddress | null = null;
      let base = "";
      const follow = () => {
        redraw();
        if (base === model.get("_status").base) return;
        base = model.get("_status").base;
        kernel.send({ type: "address" }, ({ link }) => {
          address = link ?? null;
          base = link ? base : "";
          if (link) redraw();
          else follow();
        });
      };
      kernel.listen("change:_status", follow);
      queueMicrotask(follow);
      return {
        draw: (dark) => (
          <section
            class={dark ? "bm-root bm-invitation bm-dark" : "bm-root bm-invitation"}
            aria-label="Invitation"
            tabIndex={-1}
            onKeyDown={stopKeyPropagation}
          >
            <Invitation status={model.get("_status")} address={address} kernel={kernel} />
          </section>
        ),
        close: () => kernel.close(),
      };
    }),
};
