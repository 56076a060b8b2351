// The page: a card to join with, and then the room.

import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { type Address, isColleaguesKey } from "../net/address";
import type { Bye, Refusal } from "../net/messages";
import { memberKeep, memberRead, preferenceWrite } from "../preferences";
import { say } from "../sentences";
import {
  type Visit,
  visitFind,
  visitFollow,
  visitLeave,
  visitMove,
  visitOtherTokens,
  visitStart,
  visitToken,
} from "../visit";
import { GARBLED } from "./banners";
import { useSignals } from "./hooks";
import { JoinCard, JoinScreen } from "./join";
import { RoomPage } from "./room_page";
import { Button } from "./widgets";

interface AppProps {
  address: Address;
  pictures: Pictures;
}

/** A fault in a panel would otherwise leave the page blank, or stuck with no word of why. */
export function App(props: AppProps) {
  const [fault] = useErrorBoundary((error) => reportError(error));
  if (!fault) return <Joining {...props} />;
  return (
    <JoinScreen>
      <p role="alert">{say("join.something_went_wrong")}</p>
      <Button look="main" label={say("join.reload")} onClick={() => location.reload()} />
    </JoinScreen>
  );
}

function Joining({ address: first, pictures }: AppProps) {
  const [address, setAddress] = useState(first);
  const [refusal, setRefusal] = useState<Refusal | Bye | null>(null);
  const [visit, setVisit] = useState(() => {
    const member = memberRead(address);
    return member && visitStart(address, member);
  });
  const [wasKnown, setWasKnown] = useState(false);
  const [linkKey, setLinkKey] = useState(visit?.address.key ?? address.key);

  const join = async (name: string, code: string) => {
    const sought = code || (address.room === "main" && isColleaguesKey(linkKey) ? linkKey : "");
    const target = sought ? await visitFind(address, sought) : { ...address, key: linkKey };
    preferenceWrite("nickname", name);
    if (target.room === address.room)
      setVisit(visitStart(target, { name, key: target.key, token: visitToken(target) }));
    else visitMove(target, name);
  };

  const refused = (ended: Visit, why: Refusal | Bye) => {
    const mirror = ended.session.room?.mirror;
    ended.close();
    if (why.type === "bye" && why.room) {
      const next = visitFollow(ended, why.room, why.code === "renamed");
      next.session.notices.show("info", why.message);
      setAddress(next.address);
      setVisit(next);
      return;
    }
    if (why.type === "bye" && why.code !== "revoked" && mirror?.holdsKey)
      void visitFind({ ...ended.address, room: "main" }, ended.address.key).then(
        (home) => visitMove(home, mirror.welcome.name),
        () => {}, // Then the page stays, and says why they left.
      );
    setVisit(null);
    setRefusal(why);
    setWasKnown(Boolean(visitToken(ended.address) || visitOtherTokens(ended.address)[0]));
    if (why.type === "error" && why.code !== "forbidden" && why.code !== "not_found") return;
    setLinkKey("");
    // A wrong link must not cost someone the place that they already have. Nor is a member's
    // token given up: they may be let back in, and must not return as someone new until then.
    const kept = memberRead({ ...address, key: "" });
    if (kept?.key === ended.address.key && !(kept.key && kept.token)) memberKeep(address, null);
  };

  if (visit) return <Visiting {...{ visit, pictures }} onRefused={(why) => refused(visit, why)} />;
  if (refusal?.type === "bye") {
    return (
      <JoinScreen>
        <p role="alert">{refusal.message}</p>
        {refusal.code !== "deleted" && refusal.code !== "closed" && (
          <Button look="main" label={say("join.try_again")} onClick={() => location.reload()} />
        )}
        <Button label={say("menu.join_with_a_code")} onClick={() => setRefusal(null)} />
      </JoinScreen>
    );
  }
  return (
    <JoinCard
      room={address.room}
      invited={linkKey !== ""}
      refusal={refusal?.message ?? ""}
      onJoin={join}
      onForget={wasKnown ? () => visitLeave(address) : undefined}
    />
  );
}

interface VisitingProps {
  visit: Visit;
  pictures: Pictures;
  onRefused(why: Refusal | Bye): void;
}

function Visiting({ visit, pictures, onRefused }: VisitingProps) {
  const { session, address } = visit;
  const { room, connection } = session;
  const { refusal } = connection;
  useSignals(session.changed);
  useLayoutEffect(() => {
    if (refusal) onRefused(refusal);
  }, [refusal]);

  if (room?.mirror.ready) return <RoomPage {...{ visit, room, pictures }} />;
  const lost = connection.status === "offline";
  const trouble = connection.garbled ? GARBLED : say("join.server_cannot_reached");
  return (
    <JoinScreen>
      <p role="status">
        {lost ? `${trouble} ${say("join.still_trying")}` : say("join.opening_the_room")}
      </p>
      {lost && <Button label={say("join.start_again")} onClick={() => visitLeave(address)} />}
    </JoinScreen>
  );
}
