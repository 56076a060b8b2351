// The page: a card to join with, and then the room.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Pictures } from "../draw/art";
import { memberKeep, memberRecall, preferenceWrite } from "../memory";
import type { Address } from "../net/address";
import { type Visit, visitFind, visitLeave, visitMove, visitStart } from "../visit";
import { useSignals } from "./hooks";
import { JoinCard, Porch } from "./join";
import { RoomPage } from "./room_page";
import { Button } from "./widgets";

export function App({ address, pictures }: { address: Address; pictures: Pictures }) {
  const [refusal, setRefusal] = useState("");
  const [visit, setVisit] = useState(() => {
    const member = memberRecall(address);
    return member && visitStart(address, member);
  });
  const [linkKey, setLinkKey] = useState(visit?.address.key ?? address.key);

  const join = async (name: string, code: string) => {
    const target = code ? await visitFind(address, code) : { ...address, key: linkKey };
    preferenceWrite("nickname", name);
    if (target.room === address.room)
      setVisit(visitStart(target, { name, key: target.key, token: "" }));
    else visitMove(target, name);
  };

  const refused = (code: string, message: string) => {
    visit?.close();
    setVisit(null);
    setRefusal(message);
    if (code !== "forbidden" && code !== "not_found") return;
    setLinkKey("");
    // A wrong link must not cost someone the place that they already have.
    if (visit && memberRecall({ ...address, key: "" })?.key === visit.address.key)
      memberKeep(address, null);
  };

  if (visit) return <Visiting visit={visit} pictures={pictures} onRefused={refused} />;
  return <JoinCard room={address.room} invited={linkKey !== ""} refusal={refusal} onJoin={join} />;
}

interface VisitingProps {
  visit: Visit;
  pictures: Pictures;
  onRefused(code: string, message: string): void;
}

function Visiting({ visit, pictures, onRefused }: VisitingProps) {
  const { session, address } = visit;
  const { room, connection } = session;
  const { refusal } = connection;
  useSignals(session.changed);
  useLayoutEffect(() => {
    if (refusal) onRefused(refusal.code, refusal.message);
  }, [refusal]);

  if (room?.mirror.ready) return <RoomPage {...{ visit, room, pictures }} />;
  const lost = connection.status === "offline";
  return (
    <Porch>
      <p role="status">
        {lost ? "The server cannot be reached. Still trying…" : "Opening the room…"}
      </p>
      {lost && <Button label="Start again" onClick={() => visitLeave(address)} />}
    </Porch>
  );
}
