export function BeFirst({ title = "No model is ranked yet." }: { title?: string }) {
  return (
    <div class="be-first">
      <p>
        <b>{title}</b> Run the suite with your harness and model, and yours is the first.
      </p>
      <a class="button primary" href="/submit/">
        How to submit
      </a>
      <a class="button" href="/published/">
        Published results
      </a>
    </div>
  );
}
