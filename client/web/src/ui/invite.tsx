// The join code and its QR code, in a dialog and in the projector view.

import { useEffect, useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { type Address, addressIsLocal, addressLink, plainCode } from "../net/address";
import { say } from "../sentences";
import type { Room } from "../state/room";
import type { Visit } from "../visit";
import { Dialog } from "./dialog";
import { Message } from "./widgets";

export interface InviteProps {
  address: Address;
  /** Empty to invite observers. */
  code: string;
  /** Finds out if the code is out of date, where it may be. */
  lapsed?(): Promise<boolean>;
}

/** A student passes on the code that they came with. The teacher key is never shown. */
export function inviteOf({ address, routes }: Visit, room: Room): InviteProps {
  const { role, join_code } = room.mirror.welcome;
  if (join_code || role !== "student") return { address, code: join_code ?? "" };
  return { address, code: plainCode(address.key), lapsed: () => routes.codeLapsed() };
}

export function Invitation({ address, code: known, lapsed }: InviteProps) {
  const [changed, setChanged] = useState(false);
  useEffect(() => void lapsed?.().then(setChanged), []);
  const code = changed ? "" : known;
  const link = addressLink({ ...address, key: code });
  const typed = (code ? address.root : link).replace(/^http:\/\/|\/$/g, "");
  const local = say("invite.local_only");
  return (
    <div class="invitation stack">
      <QrCode text={link} />
      <div>
        <p>
          {code ? say("invite.scan_to_join") : say("invite.scan_to_watch")}{" "}
          <a href={link} target="_blank" rel="noreferrer">
            {typed}
          </a>
          {code && ` ${say("invite.and_type")}`}
        </p>
        {code && <p class="join-code">{code}</p>}
      </div>
      {changed && <Message level="info" text={say("invite.code_changed")} />}
      {addressIsLocal(address) && <Message level="warning" text={local} />}
    </div>
  );
}

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 3 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={say("invite.qr_code_link")}
    >
      <path d={squares.join("")} />
    </svg>
  );
}

export function InviteDialog({ onClose, ...props }: InviteProps & { onClose(): void }) {
  return (
    <Dialog title={say("common.invite")} onClose={onClose}>
      <Invitation {...props} />
    </Dialog>
  );
}
