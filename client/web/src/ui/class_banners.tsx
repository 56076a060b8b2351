// What the class adds to the banners: the teacher's message, a freeze, an idle room, and whom one follows.

import { useState } from "preact/hooks";
import { say, sayWith } from "../sentences";
import type { Room } from "../state/room";
import { useSignals } from "./hooks";
import { Button, Icon } from "./widgets";

export function ClassBanners({ room }: { room: Room }) {
  const { mirror, presence, playback } = room;
  const { policy } = mirror.classroom;
  useSignals(mirror.classroom.changed, presence.changed);
  return (
    <>
      {policy?.announcement && (
        <Announcement
          key={`${policy.announcements} ${policy.announcement}`}
          room={room}
          text={policy.announcement}
        />
      )}
      {mirror.me?.muted ? (
        <div class="banner">
          <Icon name="mute" />
          <p>
            <b>{say("common.muted")}</b> <span class="spare">{say("banner.look_around")}</span>
          </p>
        </div>
      ) : (
        policy?.frozen && (
          <div class="banner frozen">
            <Icon name="freeze" />
            <p>
              <b>{say("banner.frozen")}</b> {say("banner.frozen_help")}
            </p>
          </div>
        )
      )}
      {policy?.idle && (
        <div class="banner">
          <Icon name="pause" />
          <p>
            <b>{say("banner.idle")}</b> {say("banner.idle_reason")}
          </p>
          {mirror.mayEdit && (
            <Button look="main" label={say("banner.resume")} onClick={() => playback.resume()} />
          )}
        </div>
      )}
      {presence.leader !== null && (
        <div class="banner">
          <Icon name="follow" />
          <p>
            {sayWith("banner.following", {
              name: <bdi class="name">{mirror.classroom.nameOf(presence.leader)}</bdi>,
            })}
          </p>
          <Button
            label={say("banner.stop")}
            detail={say("banner.stop_following")}
            onClick={() => presence.follow(null)}
          />
        </div>
      )}
    </>
  );
}

/** It may cover much of a small map, so anyone can fold it away, and open it again. */
function Announcement({ room: { mirror, link }, text }: { room: Room; text: string }) {
  const [open, setOpen] = useState(true);
  return (
    <div class={`banner announcement ${open ? "" : "folded"}`}>
      {open && <Icon name="message" />}
      {open && <p dir="auto">{text}</p>}
      {open && mirror.isTeacher ? (
        <Button label={say("banner.take_down")} onClick={() => link.send({ cmd: "announce" })} />
      ) : (
        <Button
          look="icon"
          icon={open ? "close" : "message"}
          label={open ? say("banner.hide_the_message") : say("banner.show_the_message")}
          onClick={() => setOpen(!open)}
        />
      )}
    </div>
  );
}
