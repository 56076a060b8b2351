// One group, watched without joining it: as a card with a live thumbnail, or on the projector.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { THUMBNAIL_SIDE, Thumbnail } from "../draw/thumbnail";
import type { Address } from "../net/address";
import type { RoomSummary, Routes } from "../net/http";
import { say } from "../sentences";
import type { Room } from "../state/room";
import type { Session } from "../state/session";
import { type VisitOptions, visitWatch } from "../visit";
import { Banners } from "./banners";
import { Cursors } from "./cursors";
import { useSignals, useWatch } from "./hooks";
import { MapCanvas } from "./map_canvas";
import { Projector } from "./projector";
import { Button } from "./widgets";

const THUMBNAIL_MS = 200;

/** `room` is null until there is a picture, and `status` says why, or what has gone wrong. */
export function useWatching(address: Address, wanted: boolean, options: VisitOptions = {}) {
  const [session, setSession] = useState<Session | null>(null);
  useLayoutEffect(() => {
    const visit = wanted ? visitWatch(address, options) : null;
    setSession(visit?.session ?? null);
    return () => visit?.close();
  }, [address.room, wanted]);
  useWatch(session?.changed, () =>
    [session?.connection.status, session?.room?.mirror.ready].join(),
  );
  const room = session?.room?.mirror.ready ? session.room : null;
  const lost = session?.connection.status === "offline" && say("banner.reconnecting");
  const status =
    session?.connection.refusal?.message || lost || (room ? "" : say("groups.opening"));
  return { session, room, status };
}

interface GroupProps {
  address: Address;
  group: RoomSummary;
  pictures: Pictures;
}

export function GroupCard(props: GroupProps & { onProject(): void; onOpen(): void }) {
  const { address, group, pictures, onProject, onOpen } = props;
  const element = useRef<HTMLLIElement>(null);
  // A server may have hundreds of rooms, so only the cards in view are connected.
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((all) =>
      setInView(all[all.length - 1].isIntersecting),
    );
    observer.observe(element.current as Element);
    return () => observer.disconnect();
  }, []);
  const { room, status } = useWatching(address, inView, { sight: { pixels: THUMBNAIL_SIDE } });
  return (
    <li ref={element} class="group card" aria-label={group.name}>
      <div class="row wrap">
        <h2 class="grow">{group.name}</h2>
        <b class="code">{group.join_code}</b>
      </div>
      <div class="thumbnail">
        {room && <Picture {...{ room, pictures }} />}
        {status ? <span class="badge">{status}</span> : room && <Standing room={room} />}
        <div class="row even">
          <Button
            label={say("groups.project")}
            detail={say("groups.project_name", { name: group.name })}
            onClick={onProject}
          />
          <Button
            label={say("common.open")}
            detail={say("join.open_named", { name: group.name })}
            onClick={onOpen}
          />
        </div>
      </div>
      <p class="help members">{room && <Members room={room} />}</p>
    </li>
  );
}

function Picture({ room: { mirror }, pictures }: { room: Room; pictures: Pictures }) {
  const element = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const thumbnail = new Thumbnail(element.current as HTMLCanvasElement, mirror, pictures);
    let timer = 0;
    const draw = () => {
      if (!document.hidden) thumbnail.draw(performance.now());
      // All the cards keep one beat, so that the browser repaints once for the lot.
      timer = setTimeout(draw, THUMBNAIL_MS - (performance.now() % THUMBNAIL_MS));
    };
    draw();
    return () => clearTimeout(timer);
  }, [mirror]);
  return <canvas ref={element} width={THUMBNAIL_SIDE} height={THUMBNAIL_SIDE} />;
}

function Standing({ room: { mirror } }: { room: Room }) {
  useSignals(mirror.classroom.changed);
  const paused = useWatch(mirror.framed, () => mirror.playhead.paused);
  const { frozen, locked } = mirror.classroom.policy ?? {};
  const words = [
    frozen && say("groups.frozen"),
    locked && say("groups.locked"),
    paused && say("playback.paused"),
  ].filter(Boolean);
  return words.length > 0 ? <span class="badge">{words.join(" · ")}</span> : null;
}

function Members({ room: { mirror } }: { room: Room }) {
  useSignals(mirror.classroom.changed);
  const here = mirror.classroom.people.filter((person) => person.here);
  if (here.length === 0) return say("groups.nobody_is_here");
  return here.map(({ member, name }, i) => (
    <span key={member}>
      {i > 0 ? ", " : `${say("groups.here", { count: here.length })} `}
      <bdi>{name}</bdi>
    </span>
  ));
}

export function GroupProjector({
  address,
  group,
  pictures,
  routes,
  onLeave,
}: GroupProps & { routes: Routes; onLeave(): void }) {
  const { session, room, status } = useWatching(address, true);
  return (
    <div class="room watching">
      <main class="stage" aria-label={say("groups.world")}>
        {session && room && (
          <>
            <div class="strip">
              <Banners {...{ room, session }} />
            </div>
            <div class="view">
              <MapCanvas {...{ room, pictures }} />
              <Cursors room={room} />
            </div>
          </>
        )}
        <div class="group-title card">
          <h1>{group.name}</h1>
          <p class="help">{status || (room && <Members room={room} />)}</p>
        </div>
        <Projector invite={{ address, code: group.join_code }} {...{ routes, room, onLeave }} />
      </main>
    </div>
  );
}
