import { useState } from "preact/hooks";

/** Text to paste somewhere else. */
export function Command({ text, label }: { text: string; label: string }) {
  const [status, setStatus] = useState("Copy");
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setStatus("Copied");
    } catch {
      setStatus("Select it to copy");
    }
  }
  return (
    <div class="command">
      <pre>{text}</pre>
      <button type="button" aria-live="polite" onClick={copy} onBlur={() => setStatus("Copy")}>
        {status}
        <span class="unseen"> {label}</span>
      </button>
    </div>
  );
}
