// The tour, as a small card beside the map.

import { useEffect, useMemo } from "preact/hooks";
import { preferenceRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import type { Room } from "../state/room";
import type { Session } from "../state/session";
import { type Hint, OFFERED, OVER, Tour } from "../state/tour";
import { useSignals } from "./hooks";
import { Button } from "./widgets";

/** The tour, told of what the user does, and resumed where an earlier visit left it. */
export function useTour(session: Session, room: Room): Tour {
  const tour = useMemo(() => {
    const { holdsKey, welcome, rules } = room.mirror;
    const suits = ({ teacher, needs }: Hint) => (holdsKey || !teacher) && rules.grant(needs);
    // A lesson has steps of its own.
    return new Tour(suits, welcome.lesson ? OVER : (preferenceRead("tutorial") ?? OFFERED));
  }, [room]);
  useEffect(() => {
    const { camera, selection } = room;
    const stops = [
      session.succeeded.listen((command) => tour.notice(command)),
      camera.changed.listen(() => camera.zoom > camera.levels[0] && tour.notice({ cmd: "zoom" })),
      selection.changed.listen(() => selection.id !== null && tour.notice({ cmd: "select" })),
      tour.changed.listen(() => preferenceWrite("tutorial", tour.place)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [tour]);
  return tour;
}

export function TourCard({ tour }: { tour: Tour }) {
  useSignals(tour.changed);
  const { hint, hints, place, tried } = tour;
  if (!hint && place !== OFFERED) return null;
  const next = !hint
    ? say("common.take_the_tour")
    : hint === hints.at(-1)
      ? say("map.finish")
      : say("map.next");
  return (
    <section class="tour card" aria-label={say("map.tour")}>
      <div aria-live="polite">
        {hint && (
          <p class="step">
            {say(tried ? "map.tour_step_done" : "map.tour_step", {
              place: hints.indexOf(hint) + 1,
              total: hints.length,
            })}
          </p>
        )}
        <h2>{hint?.title ?? say("map.new_here")}</h2>
        <p>{hint?.text ?? say("map.tour_offer")}</p>
      </div>
      <Button
        look={tried || !hint?.goals.length ? "main" : "plain"}
        label={next}
        onClick={() => tour.next()}
      />
      <Button
        look="icon"
        icon="close"
        label={hint ? say("map.end_the_tour") : say("map.no_thanks")}
        onClick={() => tour.goTo(OVER)}
      />
    </section>
  );
}
