import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { choose, column, content, found, MAX_BYTES, refusal } from "../file";
import { counted, sentence } from "../words";
import type { FileItem } from "../workers/engine";
import { Field } from "./Field";

const PAGE = 50;
const MAX_NOTES = 5;
const MAX_SHOWN = 200;

const isOpen = signal(false);
const first = signal(0);
const chosen = signal<number | undefined>(undefined);
const openError = signal("");

function restart(): void {
  [first.value, chosen.value, openError.value] = [0, undefined, ""];
}

function load(text: string | Uint8Array): void {
  restart();
  column.value = "";
  content.value = text;
}

async function open(input: HTMLInputElement): Promise<void> {
  const file = input.files?.[0];
  if (!file) return;
  load("");
  try {
    if (file.size <= MAX_BYTES) load(new Uint8Array(await file.arrayBuffer()));
    else openError.value = `The page opens files of up to ${MAX_BYTES >> 20} MiB.`;
  } catch {
    openError.value = `The browser could not read ${file.name}.`;
  }
}

function Row({ item, index }: { item: FileItem; index: number }): JSX.Element {
  const reason = refusal(item);
  function onClick(): void {
    chosen.value = index;
    choose(item);
  }
  return (
    <li>
      <button aria-pressed={chosen.value === index} disabled={!!reason} onClick={onClick}>
        <small>{item.place}</small>
        <code>{item.text.slice(0, MAX_SHOWN) + (item.text.length > MAX_SHOWN ? "…" : "")}</code>
      </button>
      {reason && <small class="error">{sentence(reason)}</small>}
    </li>
  );
}

function List(): JSX.Element {
  if (!found.value) return <p class="hint">Reading…</p>;
  if (found.value instanceof Error) {
    return <p class="verdict bad">{sentence(found.value.message.replace(/^--column/, "That"))}</p>;
  }
  const { items, notes } = found.value;
  const start = first.value < items.length ? first.value : 0;
  const end = Math.min(start + PAGE, items.length);
  const unshown = notes.length - MAX_NOTES;
  return (
    <>
      {notes.slice(0, MAX_NOTES).map((message, index) => (
        <p key={index} class="hint">
          {sentence(message.replace(/; --column.*/, ""))}
        </p>
      ))}
      {unshown > 0 && <p class="hint">And {counted(unshown, "more note")}.</p>}
      {items.length > PAGE && (
        <div class="heading">
          <button disabled={start === 0} onClick={() => (first.value = start - PAGE)}>
            Earlier
          </button>
          <span>
            {start + 1} to {end} of {items.length.toLocaleString("en")}
          </span>
          <button disabled={end === items.length} onClick={() => (first.value = end)}>
            Later
          </button>
        </div>
      )}
      <ul key={start} class="items" aria-label="Scrambles in the file">
        {items.slice(start, end).map((item, index) => (
          <Row key={index} item={item} index={start + index} />
        ))}
      </ul>
    </>
  );
}

/** Opens a list, a table or a timer's export, and lets the user choose one of its scrambles. */
export function FileItems(): JSX.Element {
  function onColumn(text: string): void {
    restart();
    column.value = text;
  }
  return (
    <details
      class="file"
      open={isOpen.value}
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary>Choose from a file of scrambles</summary>
      {isOpen.value && (
        <div>
          <input
            type="file"
            aria-label="Open a file"
            onChange={(event) => void open(event.currentTarget)}
          />
          {openError.value && <p class="verdict bad">{openError.value}</p>}
          <Field
            label="Or paste a list, a table or a timer's export"
            text={typeof content.value === "string" ? content.value : ""}
            onInput={load}
          />
          {content.value.length > 0 && (
            <>
              <List />
              <Field
                label="Column, session or event, by name or number"
                text={column.value}
                onInput={onColumn}
              />
            </>
          )}
        </div>
      )}
    </details>
  );
}
