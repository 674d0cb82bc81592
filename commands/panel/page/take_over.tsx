// Sends the person's mouse and keys to a private screen.
import type { JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { Button, Point } from "../../../backends/types.ts";
import type { PersonInput, ScreenState } from "../protocol.ts";
import { follow, post } from "./client.ts";
import { Report, useTask, words } from "./parts.tsx";
import { Preview } from "./preview.tsx";

const BUTTONS: Button[] = ["left", "middle", "right", "back", "forward"];
/** A hand moves this many of the screen's pixels during a click. */
const CLICK_SLACK = 5;
const PIXELS_PER_WHEEL_STEP = 100;
const NAMED_KEY = /^(Enter|Tab|Backspace|Delete|Insert|Escape|Home|End|Page(Up|Down)|Arrow\w+|ContextMenu|F\d\d?)$/;

function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }: MouseEvent | KeyboardEvent): string[] {
  return [ctrlKey && "ctrl", altKey && "alt", shiftKey && "shift", metaKey && "super"].filter((name) => name !== false);
}

/** Undefined for a key that writes, whose text comes as input, after dead keys and input methods have had their say. */
function comboOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, altKey, metaKey, isComposing } = event;
  const isChord = (ctrlKey || altKey || metaKey) && !event.getModifierState("AltGraph") && [...key].length === 1;
  if (isComposing || !isChord && !NAMED_KEY.test(key)) return undefined;
  return [...modifiersOf(event), key === " " ? "space" : key].join("+");
}

/** One request at a time, so that inputs arrive in order. Those that wait meanwhile are joined where they can be. */
class Outbox {
  readonly #waiting: PersonInput[] = [];
  #isFree = false;
  /** Settles when all that was added has gone out. */
  sent: Promise<void> = Promise.resolve();

  constructor(private readonly name: string, private readonly report: (error: unknown) => void) {}

  add(input: PersonInput): void {
    const last = this.#waiting.at(-1);
    if (last?.kind === "move" && input.kind === "move") last.point = input.point;
    else if (last?.kind === "text" && input.kind === "text") last.text += input.text;
    else this.#waiting.push(input);
    if (this.#isFree) this.drain();
  }

  drain(): void {
    this.sent = this.#send();
  }

  async #send(): Promise<void> {
    this.#isFree = false;
    for (let input; (input = this.#waiting.shift());) {
      try {
        await post("screen/input", { name: this.name, ...input });
      } catch (error) {
        if (input.kind === "move") continue;
        // What was to follow a refused click or key would land somewhere else.
        this.#waiting.length = 0;
        // Without the hint, which is advice for an agent.
        this.report((error as Error).cause ?? error);
      }
    }
    this.#isFree = true;
  }
}

export interface SavedFlow {
  path?: string;
  secrets?: string[];
}

export function TakeOver(
  { screen, onEnd, onSaved }: { screen: ScreenState; onEnd(): void; onSaved(flow: SavedFlow): void },
): JSX.Element {
  const { name, size, isRecording } = screen;
  const report = useContext(Report);
  const { current: outbox } = useRef(new Outbox(name, report));
  const keys = useRef<HTMLTextAreaElement>(null);
  const handBack = useRef<HTMLButtonElement>(null);
  const { current: mouse } = useRef<{ pressedAt?: Point; wheel: Point }>({ wheel: { x: 0, y: 0 } });
  useTask((signal) => {
    keys.current?.focus();
    // Also when the page is left, the screen stays taken until what was typed has reached it.
    const over = new AbortController();
    signal.addEventListener("abort", () => outbox.sent.then(() => over.abort()));
    return follow("screen/take-over", { name }, over.signal, () => outbox.drain()).finally(onEnd);
  }, [name]);
  const record = async (on: boolean): Promise<void> => {
    await outbox.sent;
    await post<SavedFlow>("screen/record", { name, on }).then(onSaved, report);
    keys.current?.focus();
  };
  const end = async (): Promise<void> => {
    await (isRecording ? record(false) : outbox.sent);
    onEnd();
  };

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const box = keys.current!.getBoundingClientRect();
    const along = (share: number, length: number): number =>
      Math.max(0, Math.min(length - 1, Math.floor(share * length)));
    return {
      x: along((clientX - box.x) / box.width, size.width),
      y: along((clientY - box.y) / box.height, size.height),
    };
  };
  const onPointerDown = (event: PointerEvent): void => {
    keys.current?.setPointerCapture(event.pointerId);
    mouse.pressedAt = pointOf(event);
  };
  const onPointerUp = (event: PointerEvent): void => {
    const [from, to] = [mouse.pressedAt, pointOf(event)];
    mouse.pressedAt = undefined;
    // Or the middle button would paste this desktop's selection too.
    event.preventDefault();
    if (!from) return;
    const how = { button: BUTTONS[event.button] ?? "left", hold: modifiersOf(event).join("+") };
    const isClick = Math.hypot(to.x - from.x, to.y - from.y) <= CLICK_SLACK;
    outbox.add(isClick ? { kind: "click", point: from, ...how } : { kind: "drag", from, to, ...how });
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const [x, y] = [
      mouse.wheel.x + event.deltaX / PIXELS_PER_WHEEL_STEP,
      mouse.wheel.y + event.deltaY / PIXELS_PER_WHEEL_STEP,
    ];
    const [dx, dy] = [Math.trunc(x), Math.trunc(y)];
    mouse.wheel = dx || dy ? { x: 0, y: 0 } : { x, y };
    if (dx || dy) outbox.add({ kind: "scroll", point: pointOf(event), dx, dy, hold: modifiersOf(event).join("+") });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const combo = comboOf(event);
    if (combo === undefined) return;
    event.preventDefault();
    if (combo === "F8") handBack.current?.focus();
    else outbox.add({ kind: "key", combo });
  };
  const sendText = (event: Event): void => {
    const field = keys.current!;
    if (event instanceof InputEvent && event.isComposing) return;
    const isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (field.value && !isPasted) outbox.add({ kind: "text", text: field.value });
    field.value = "";
  };

  return (
    <>
      <p class={`banner ${isRecording ? "bad" : "warning"}`}>
        <span id="take-over-help">
          <b>{name}</b>: {isRecording ? <b role="status">● {words.recording}</b> : words.takeOverHelp}
        </span>
        <button type="button" class={isRecording ? "danger" : undefined} onClick={() => record(!isRecording)}>
          {isRecording ? words.stopRecording : words.record}
        </button>
        <button ref={handBack} type="button" class="primary" onClick={end}>{words.handBack}</button>
      </p>
      <div
        class={isRecording ? "taken recording" : "taken"}
        style={{ width: `min(100%, ${size.width}px, (100vh - 13rem) * ${size.width / size.height})` }}
      >
        <Preview screen={screen} width={size.width} everyMs={80} />
        <textarea
          ref={keys}
          aria-label={`${words.screen} ${name}`}
          aria-describedby="take-over-help"
          autocomplete="off"
          spellcheck={false}
          {...{ onPointerDown, onPointerUp, onWheel, onKeyDown }}
          onPointerMove={(event) => mouse.pressedAt || outbox.add({ kind: "move", point: pointOf(event) })}
          onContextMenu={(event) => event.preventDefault()}
          onInput={sendText}
          onCompositionEnd={sendText}
        />
      </div>
    </>
  );
}
