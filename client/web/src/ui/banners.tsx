// What is said over the map: that this is the past, that the link is down, and passing notices.
import { say, sayWith } from "../sentences";
import type { Notices } from "../state/notices";
import type { Room } from "../state/room";
import type { Session } from "../state/session";
import { ClassBanners } from "./class_banners";
import { useSignals, useWatch } from "./hooks";
import { Button, Icon } from "./widgets";

const SLOW_PACE = 0.9;
export const GARBLED = say("banner.server_sent_something");

export function Banners({ room, session }: { room: Room; session: Session }) {
  const { mirror, playback } = room;
  useSignals(session.changed, mirror.timelineChanged);
  const time = useWatch(mirror.framed, () =>
    mirror.playhead.review ? "review" : mirror.playhead.past ? "past" : "now",
  );
  const percent = useWatch(mirror.framed, () => {
    const { pace = 1, paused } = mirror.playhead;
    return pace < SLOW_PACE && !paused ? Math.max(Math.round(pace * 20) * 5, 1) : 100;
  });
  const mover = mirror.movedByMe ? say("common.you") : mirror.mover;
  return (
    <div class={`banners ${session.online ? time : "offline"}`} role="status">
      {!session.online && (
        <div class="banner offline">
          <Icon name="warning" />
          <p>
            <b>{session.connection.garbled ? GARBLED : say("banner.connection_lost")}</b>{" "}
            {say("banner.reconnecting")}
          </p>
        </div>
      )}
      <ClassBanners room={room} />
      {time === "past" && (
        <div class="banner past">
          <Icon name="review" />
          <p>
            <b>{say("banner.past")}</b> {sayWith("banner.moved", { name: <bdi>{mover}</bdi> })}
          </p>
          {mirror.rules.keepsTime && (
            <span class="spare">
              <Button label={say("banner.back_to_the_present")} onClick={() => playback.goLive()} />
            </span>
          )}
        </div>
      )}
      {time === "review" && (
        <div class="banner review">
          <Icon name="eye" />
          <p>
            <b>{say("banner.review")}</b> <span class="spare">{say("banner.review_help")}</span>
          </p>
          {mirror.rules.keepsTime && (
            <Button
              label={say("banner.bring_the_room_here")}
              onClick={() => playback.moveRoom(mirror.playhead)}
            />
          )}
          <span class="spare">
            <Button label={say("banner.back_to_the_room")} onClick={() => playback.goLive()} />
          </span>
        </div>
      )}
      {percent < 100 && (
        <div class="banner">
          <Icon name="warning" />
          <p>{sayWith("banner.heavy", { share: <span aria-live="off">{percent}%</span> })}</p>
        </div>
      )}
    </div>
  );
}

export function NoticeList({ notices }: { notices: Notices }) {
  useSignals(notices.changed);
  return (
    <div class="notices" role="log" aria-label={say("banner.notices")}>
      {notices.shown.map(({ topic, level, message }) => (
        <div key={topic} class={`notice ${level}`}>
          {level !== "info" && <Icon name="warning" />}
          <p>{message}</p>
          <Button
            look="icon"
            icon="close"
            label={say("banner.dismiss")}
            onClick={() => notices.dismiss(topic)}
          />
        </div>
      ))}
    </div>
  );
}
