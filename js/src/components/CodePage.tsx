// Python for a game or a position, to be copied into a cell.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";

interface CodePageProps {
  offersTest?: boolean;
  request(test: boolean, done: (reply: { code?: string }) => void): void;
  close(): void;
}

export function CodePage({ offersTest, request, close }: CodePageProps) {
  const text = useRef<HTMLTextAreaElement>(null);
  const [test, setTest] = useState(false);
  const [code, setCode] = useState("");
  const [copied, setCopied] = useState("");
  useLayoutEffect(() => text.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    setCopied("");
    request(test, (reply) => setCode(reply.code ?? ""));
  }, [test]);

  // The clipboard is unavailable on plain HTTP pages and in some iframes.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(code);
      setCopied("Copied.");
    } catch {
      text.current?.select();
      setCopied("Selected: press Ctrl+C or Cmd+C.");
    }
  };
  return (
    <div class="bm-cover bm-page-dialog" role="dialog" aria-label="Code">
      <div class="bm-actions">
        <Button className="bm-primary" onPress={copy}>
          Copy
        </Button>
        {offersTest && (
          <Button pressed={test} onPress={() => setTest(!test)}>
            As a pytest test
          </Button>
        )}
        <span class="bm-copied" role="status">
          {copied}
        </span>
        <Button className="bm-aside" onPress={close}>
          Close
        </Button>
      </div>
      <textarea ref={text} class="bm-code" data-home aria-label="Python" readOnly value={code} />
    </div>
  );
}
