import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { type Course, course, played } from "../guide";
import { seek } from "../playback";
import { type Stage, stages } from "../stages";
import { Chips } from "./Chips";
import { Goal } from "./Goal";

function StageItem({ stage, course }: { stage: Stage; course: Course }): JSX.Element {
  const [at, { name, goal, mask, parts, start, end }] = [played.value, stage];
  const state = course.states[end]!;
  return (
    <li>
      <div class={start === at && start < end ? "stage reached" : "stage"}>
        <div>
          <h3>
            {name} {end <= at && <small class="tag">done</small>}
          </h3>
          <p class="hint">{goal}</p>
        </div>
        <Goal state={state} mask={mask} />
        <Goal state={state} mask={mask} isFromBelow />
      </div>
      {parts.map(({ description, moves, start }, index) => (
        <div
          key={index}
          class="step"
          aria-current={start <= at && at < start + moves.length ? "true" : undefined}
        >
          <p>{description}</p>
          <Chips label={name} moves={moves} offset={start} made={at} onChoose={seek} marksNext />
        </div>
      ))}
    </li>
  );
}

function Listing({ course }: { course: Course }): JSX.Element {
  if (stages.value.length) {
    return (
      <ol class="steps">
        {stages.value.map((stage, index) => (
          <StageItem key={index} stage={stage} course={course} />
        ))}
      </ol>
    );
  }
  const { moves, solution } = course;
  return (
    <>
      <Chips label="Solution" moves={moves} made={played.value} onChoose={seek} marksNext />
      {solution.steps.length > 1 && (
        <details>
          <summary>How it was found</summary>
          {solution.steps.map(({ name, description, moves }, index) => (
            <p key={index} class="step">
              <b>{name}</b> {description} <code>{moves}</code>
            </p>
          ))}
        </details>
      )}
    </>
  );
}

/** A solution's moves. The step in hand is the one that holds the next move. */
export function Steps(): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const isTouched = useRef(false);
  useEffect(() => {
    // What the user has just tapped must stay under the finger.
    if (isTouched.current) return void (isTouched.current = false);
    const find = (selector: string): Element | null | undefined =>
      box.current?.querySelector(selector);
    const heading = find(".reached");
    if (played.value > 0 && heading) heading.scrollIntoView({ block: "start" });
    else if (played.value > 0)
      (find(".step[aria-current]") ?? find("[aria-current]"))?.scrollIntoView({ block: "nearest" });
  }, [played.value]);
  return (
    <section ref={box} onClickCapture={() => (isTouched.current = true)}>
      {course.value && <Listing course={course.value} />}
    </section>
  );
}
