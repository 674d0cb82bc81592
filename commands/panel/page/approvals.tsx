import type { JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { PanelState, Pending } from "../protocol.ts";
import { sentenceFor, visible } from "../words.ts";
import { post } from "./client.ts";
import { Heads, Picture, Report, Time, words } from "./parts.tsx";

/** A question that has just come, or just moved up, must not take a click that was meant for the one before. */
const ARMING_MS = 700;

function Question({ question, place }: { question: Pending; place: number }): JSX.Element {
  const { id, screen, window, picture, expiresAt } = question;
  const report = useContext(Report);
  const [now, setNow] = useState(Date.now());
  const [armedPlace, setArmedPlace] = useState<number>();
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setArmedPlace(place), ARMING_MS);
    return () => clearTimeout(timer);
  }, [place]);
  const answer = (allow: boolean): void => void post("question/answer", { id, allow }).catch(report);
  const mark = picture?.mark;
  const share = (part: number): string => `${100 * part}%`;
  return (
    <article class="card question" aria-labelledby={id}>
      <div>
        <h2 id={id}>{sentenceFor(question, words)}</h2>
        <p class="quiet">{words.screen}: {screen ?? words.desktop}{window?.class && ` · ${visible(window.class)}`}</p>
        <div class="row">
          <button type="button" disabled={armedPlace !== place} onClick={() => answer(false)}>{words.deny}</button>
          <button type="button" class="primary" disabled={armedPlace !== place} onClick={() => answer(true)}>
            {words.allow}
          </button>
        </div>
        <p class="quiet" role="timer">{words.secondsLeft(Math.max(0, Math.ceil((expiresAt - now) / 1000)))}</p>
      </div>
      <div>
        {/* Its room is kept from the start, so that no button moves when it comes. */}
        {!picture ? window && <p class="quiet">{words.noPicture}</p> : (
          <figure
            style={{ width: `min(100%, ${picture.width}px)`, aspectRatio: `${picture.width} / ${picture.height}` }}
          >
            <Picture path="question/picture" fields={{ id }} alt={words.target} />
            {mark && (
              <span
                class="mark"
                style={{
                  left: share(mark.x),
                  top: share(mark.y),
                  width: share(mark.width),
                  height: share(mark.height),
                }}
              />
            )}
          </figure>
        )}
      </div>
    </article>
  );
}

export function Approvals({ state: { pending, history } }: { state: PanelState }): JSX.Element {
  return (
    <>
      {pending.length === 0 && <p class="card quiet">{words.noQuestions}</p>}
      {pending.map((question, place) => <Question key={question.id} question={question} place={place} />)}
      {history.length > 0 && (
        <section>
          <h2>{words.history}</h2>
          <table>
            <Heads names={[words.time, words.screen, words.question, words.answer]} />
            <tbody>
              {history.map((each) => (
                <tr key={each.id}>
                  <td>
                    <Time time={each.time} />
                  </td>
                  <td>{each.screen ?? <span class="quiet">{words.desktop}</span>}</td>
                  <td class="wide">{sentenceFor(each, words)}</td>
                  <td>
                    <span class={`tag ${each.answer}`}>{words.answers[each.answer]}</span>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}
