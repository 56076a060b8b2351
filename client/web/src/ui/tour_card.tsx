// The tour, as a small card beside the map.
import { useEffect, useMemo } from "preact/hooks";
import { preferenceRead, preferenceWrite } from "../preferences";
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
  const next = !hint ? "Take the tour" : hint === hints.at(-1) ? "Finish" : "Next";
  return (
    <section class="tour card" aria-label="Tour">
      <div aria-live="polite">
        {hint && (
          <p class="step">{`${hints.indexOf(hint) + 1} of ${hints.length}${tried ? " · Done!" : ""}`}</p>
        )}
        <h2>{hint?.title ?? "New here?"}</h2>
        <p>{hint?.text ?? "A few short hints show you round."}</p>
      </div>
      <Button
        look={tried || !hint?.goals.length ? "main" : "plain"}
        label={next}
        onClick={() => tour.next()}
      />
      <Button
        look="icon"
        icon="close"
        label={hint ? "End the tour" : "No, thanks"}
        onClick={() => tour.goTo(OVER)}
      />
    </section>
  );
}
